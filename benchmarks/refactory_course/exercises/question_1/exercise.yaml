version: 1
title: Sequential search
