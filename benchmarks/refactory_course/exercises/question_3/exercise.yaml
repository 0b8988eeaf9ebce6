version: 1
title: Duplicate elimination
