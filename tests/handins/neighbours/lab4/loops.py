print(sum(range(int(input("How many? ")))))
