import random

worp = random.randint(1, 6)
print("Juist" if int(input("Gok: ")) == worp else "Fout")
