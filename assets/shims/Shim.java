package trebles;

import java.util.Random;
import java.util.SplittableRandom;

/** What a Java game's pauses and sources of chance are replaced with before it is compiled. */
public final class Shim {
    private static final SplittableRandom CHANCE =
            new SplittableRandom(Long.parseLong(System.getenv("TREBLES_SEED")));

    /** It declares the exception so that the game's own catch still compiles. */
    public static void sleep(long... time) throws InterruptedException {}

    public static double random() {
        return CHANCE.nextDouble();
    }

    public static Random newRandom() {
        return new Random(CHANCE.nextLong());
    }
}
