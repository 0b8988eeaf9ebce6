title: Proefcursus
limits: {time: 0.5}
