version: 1
title: Top-K
forbid: [sort, sorted]
