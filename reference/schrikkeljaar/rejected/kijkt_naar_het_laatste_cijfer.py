jaar = int(input())
if jaar % 10 in (0, 4, 8) and (jaar % 100 != 0 or jaar % 400 == 0):
    print(jaar, "is een schrikkeljaar")
else:
    print(jaar, "is geen schrikkeljaar")
