version: 1
title: Top-K
