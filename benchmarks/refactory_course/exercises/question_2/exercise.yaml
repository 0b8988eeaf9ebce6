version: 1
title: Unique dates and months
