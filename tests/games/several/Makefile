CFLAGS = -O2 -std=gnu11

battle: main.o fleet.o screen.o
	$(CC) -o $@ $^
