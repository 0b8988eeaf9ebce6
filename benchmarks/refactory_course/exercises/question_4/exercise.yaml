version: 1
title: Sorting tuples
forbid: [sort, sorted] # the task does not say so, but the course failed every use of them
