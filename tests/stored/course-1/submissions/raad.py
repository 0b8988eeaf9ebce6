input("Gok: ")
print("Fout")
