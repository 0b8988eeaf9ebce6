jaar = int(input())
if jaar % 4 == 0 and (jaar % 100 != 0 or jaar % 400 == 0):
    print(jaar, "is een schrikkeljaar")
else:
    print(jaar, "is geen schrikkeljaar")
