version: 1
title: Sorting tuples
