jaar = int(input())
print(jaar, "is een schrikkeljaar" if jaar % 4 == 0 else "is geen schrikkeljaar")
