import java.security.SecureRandom;

import org.bouncycastle.crypto.params.ParametersWithRandom;
import org.bouncycastle.pqc.crypto.gemss.GeMSSParameters;
import org.bouncycastle.pqc.crypto.gemss.GeMSSPrivateKeyParameters;
import org.bouncycastle.pqc.crypto.gemss.GeMSSSigner;

/**
 * Prints BouncyCastle's mean signing time for each set that is named, after a warm-up, and then
 * what `mqsig speed` measures for it.
 *
 * Run: java -cp bcprov-jdk18on-1.79.jar BouncyCastleSpeed.java PROGRAM SECONDS SET...
 * The sets must be of level 128.
 */
public class BouncyCastleSpeed {
    public static void main(String[] arguments) throws Exception {
        for (int i = 2; i < arguments.length; i++) {
            GeMSSParameters set = (GeMSSParameters) GeMSSParameters.class.getField(arguments[i]).get(null);
            GeMSSSigner signer = new GeMSSSigner();
            signer.init(true, new ParametersWithRandom(new GeMSSPrivateKeyParameters(set, new byte[16]), new SecureRandom()));
            sign(signer, 2);
            System.out.println("BouncyCastle " + arguments[i] + ": " + sign(signer, Integer.parseInt(arguments[1])));
            new ProcessBuilder(arguments[0], "speed", "--scheme", arguments[i]).inheritIO().start().waitFor();
        }
    }

    private static String sign(GeMSSSigner signer, int seconds) {
        long start = System.nanoTime();
        int count = 0;
        while (System.nanoTime() - start < seconds * 1e9) {
            signer.generateSignature(Integer.toString(count++).getBytes());
        }
        return (System.nanoTime() - start) / 1000 / count + " us, the mean of " + count;
    }
}
