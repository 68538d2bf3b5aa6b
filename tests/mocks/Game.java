// The first assignment in Java. It keeps a tail pointer and a grid of ships, and titles its grids
// with the same words as its listings.

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.NoSuchElementException;
import java.util.Random;
import java.util.Scanner;

public class Game {
    enum Way {
        N(0, -1), NE(1, -1), E(1, 0), SE(1, 1), S(0, 1), SW(-1, 1), W(-1, 0), NW(-1, -1);

        final int dx, dy;

        Way(int dx, int dy) {
            this.dx = dx;
            this.dy = dy;
        }
    }

    static class Vessel {
        String type, squares = "";
        int size, damage;
        Vessel next;
    }

    static class Side {
        Vessel head, tail;
        final Vessel[][] grid = new Vessel[10][10];
        final boolean[][] shelled = new boolean[10][10];
        int shells, afloat;

        boolean add(String type, int size, int x, int y, Way way) {
            for (int i = 0; i < size; i++) {
                int a = x + i * way.dx, b = y + i * way.dy;
                if (a < 0 || a > 9 || b < 0 || b > 9 || grid[a][b] != null) return false;
            }
            Vessel vessel = new Vessel();
            vessel.type = type;
            vessel.size = size;
            for (int i = 0; i < size; i++) {
                grid[x + i * way.dx][y + i * way.dy] = vessel;
                vessel.squares += " " + label(x + i * way.dx, y + i * way.dy);
            }
            if (head == null) head = vessel;
            else tail.next = vessel;
            tail = vessel;
            afloat++;
            return true;
        }

        String shell(int x, int y) {
            shelled[x][y] = true;
            shells++;
            Vessel vessel = grid[x][y];
            if (vessel == null) return label(x, y) + ": Miss";
            if (++vessel.damage < vessel.size) return label(x, y) + ": Hit";
            afloat--;
            return label(x, y) + ": Sank " + vessel.type;
        }

        String list() {
            StringBuilder text = new StringBuilder();
            for (Vessel v = head; v != null; v = v.next) {
                text.append(String.format("%n%-20s (%d):%s - %d hit", v.type, v.size, v.squares, v.damage));
            }
            return text.toString();
        }

        String draw(boolean open) {
            StringBuilder text = new StringBuilder();
            for (int y = 0; y < 10; y++) {
                text.append("\n|");
                for (int x = 0; x < 10; x++) {
                    boolean ship = grid[x][y] != null;
                    text.append(shelled[x][y] ? (ship ? "X|" : "o|") : (ship && open ? "#|" : "~|"));
                }
            }
            return text.toString();
        }
    }

    static final Scanner IN = new Scanner(System.in);
    static final Random DICE = new Random();

    static String label(int x, int y) {
        return (char) ('A' + x) + "" + (y + 1);
    }

    static String ask(String prompt) {
        System.out.print(prompt + "? ");
        return IN.nextLine().trim();
    }

    static boolean add(Side side, String type, int size, String x, String y, String way) {
        return side.add(type, size, x.charAt(0) - 'A', Integer.parseInt(y) - 1, Way.valueOf(way));
    }

    static void play() throws Exception {
        Side you = new Side(), cpu = new Side();
        String first = ask("Size of your fleet: number or file");
        if (first.matches("\\d+")) {
            for (int n = Integer.parseInt(first); n > 0; n--) {
                String type = ask("Type");
                int size = Integer.parseInt(ask("Size"));
                while (!add(you, type, size, ask("X"), ask("Y"), size > 1 ? ask("Way") : "N")) {
                    System.out.println("No room there.");
                }
            }
        } else {
            for (String line : Files.readAllLines(Path.of(first))) {
                String[] f = (line + ",N").split("\\s*,\\s*");
                add(you, f[0], Integer.parseInt(f[1]), f[2], f[3], f[4]);
            }
        }
        for (Vessel v = you.head; v != null; ) {
            Way way = Way.values()[DICE.nextInt(8)];
            if (cpu.add(v.type, v.size, DICE.nextInt(10), DICE.nextInt(10), way)) v = v.next;
        }
        while (you.afloat > 0 && cpu.afloat > 0) {
            System.out.println("Your fleet:" + you.draw(true) + "\nComputer's fleet:" + cpu.draw(false));
            String shot = ask("Where do you fire at");
            if (shot.equals("fleet")) System.out.println("Your fleet:" + you.list());
            if (!shot.matches("[A-J](10|[1-9])")) continue;
            int x = shot.charAt(0) - 'A', y = Integer.parseInt(shot.substring(1)) - 1;
            if (cpu.shelled[x][y]) continue;
            System.out.println("You fire at " + cpu.shell(x, y));
            if (cpu.afloat == 0) break;
            do {
                x = DICE.nextInt(10);
                y = DICE.nextInt(10);
            } while (you.shelled[x][y]);
            System.out.println("Computer fires at " + you.shell(x, y));
        }
        String winner = cpu.afloat == 0 ? "You win in " + cpu.shells : "Computer wins in " + you.shells;
        System.out.println(winner + " shots.\nComputer's fleet:" + cpu.list());
    }

    public static void main(String[] arguments) throws Exception {
        try {
            play();
        } catch (NoSuchElementException end) {
            System.out.println("Goodbye.");
        } catch (java.nio.file.NoSuchFileException missing) {
            System.err.println("Error: there is no " + missing.getFile());
            System.exit(1);
        }
    }
}
