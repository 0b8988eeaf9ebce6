import calendar


def main():
    jaar = int(input("Geef een jaartal: "))
    woord = "een" if calendar.isleap(jaar) else "geen"
    print(f"{jaar} is {woord} schrikkeljaar ")


if __name__ == "__main__":
    main()
