import java.nio.file.Files;
import java.nio.file.Path;
import java.security.SecureRandom;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.stream.Stream;

import org.bouncycastle.crypto.params.ParametersWithRandom;
import org.bouncycastle.crypto.prng.FixedSecureRandom;
import org.bouncycastle.pqc.crypto.gemss.GeMSSKeyGenerationParameters;
import org.bouncycastle.pqc.crypto.gemss.GeMSSKeyPairGenerator;
import org.bouncycastle.pqc.crypto.gemss.GeMSSParameters;
import org.bouncycastle.pqc.crypto.gemss.GeMSSPrivateKeyParameters;
import org.bouncycastle.pqc.crypto.gemss.GeMSSPublicKeyParameters;
import org.bouncycastle.pqc.crypto.gemss.GeMSSSigner;

/**
 * Exchanges fresh keys and signatures between `mqsig --raw` and BouncyCastle.
 *
 * Arguments: the program, a scratch folder, and sets. BouncyCastle does not sign for a set whose
 * name is followed by ":verify".
 */
public class Interop {
    private final String program;
    private final Path folder;
    private final String set;

    private Interop(String program, Path folder, String set) {
        this.program = program;
        this.folder = folder;
        this.set = set;
    }

    public static void main(String[] arguments) throws Exception {
        for (String argument : Arrays.copyOfRange(arguments, 2, arguments.length)) {
            String set = argument.replace(":verify", "");
            new Interop(arguments[0], Path.of(arguments[1]), set).exchange(set.equals(argument));
        }
    }

    private void exchange(boolean bothSign) throws Exception {
        GeMSSParameters parameters = (GeMSSParameters) GeMSSParameters.class.getField(set).get(null);
        byte[] message = SecureRandom.getSeed(100);
        Files.write(folder.resolve("message"), message);
        check(mqsig("keygen", "--out", "k", "--force") == 0, "keygen failed");
        byte[] seed = read("k.key");
        // Enough to repeat a failure.
        System.out.println(set + ": seed " + HexFormat.of().formatHex(seed));

        GeMSSKeyPairGenerator generator = new GeMSSKeyPairGenerator();
        generator.init(new GeMSSKeyGenerationParameters(new FixedSecureRandom(seed), parameters));
        GeMSSPublicKeyParameters key = (GeMSSPublicKeyParameters) generator.generateKeyPair().getPublic();
        check(Arrays.equals(key.getEncoded(), read("k.pub")), "the public keys differ");

        check(mqsig("sign", "--key", "k.key", "--force", "message") == 0, "sign failed");
        GeMSSSigner signer = new GeMSSSigner();
        signer.init(false, key);
        check(signer.verifySignature(message, read("message.sig")), "BouncyCastle refused ours");
        check(!signer.verifySignature(seed, read("message.sig")), "BouncyCastle accepts anything");

        if (bothSign) {
            GeMSSPrivateKeyParameters secret = new GeMSSPrivateKeyParameters(parameters, seed);
            signer.init(true, new ParametersWithRandom(secret, new SecureRandom()));
            byte[] signed = signer.generateSignature(message);
            Files.write(folder.resolve("message.sig"), Arrays.copyOf(signed, signed.length - message.length));
            check(mqsig("verify", "--pub", "k.pub", "message") == 0, "we refused BouncyCastle's");
            check(mqsig("verify", "--pub", "k.pub", "--sig", "message.sig", "k.key") == 1, "we accept anything");
        }
    }

    private int mqsig(String... arguments) throws Exception {
        List<String> line = Stream.of(new String[] {program}, arguments, new String[] {"--raw", "--scheme", set})
            .flatMap(Stream::of)
            .toList();
        return new ProcessBuilder(line).directory(folder.toFile()).start().waitFor();
    }

    private byte[] read(String name) throws Exception {
        return Files.readAllBytes(folder.resolve(name));
    }

    private void check(boolean condition, String failure) {
        if (!condition) {
            throw new AssertionError(set + ": " + failure);
        }
    }
}
