version: 1
title: The five tasks of the Refactory data set
language: en
limits: { time: 0.25 }
defaults: { examples: 300 }
