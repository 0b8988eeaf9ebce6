version: 1
title: Alle soorten
language: nl
timezone: Europe/Brussels
defaults: {partial: false, between_calls: true, repair: diff, infer: "off", deduct: {style: 0.25}}
