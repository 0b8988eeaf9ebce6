import turtle


def lijn(lengte):
    turtle.forward(lengte)
