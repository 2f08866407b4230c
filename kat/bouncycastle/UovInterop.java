import java.nio.file.Files;
import java.nio.file.Path;
import java.security.SecureRandom;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.stream.Stream;

import org.bouncycastle.crypto.AsymmetricCipherKeyPair;
import org.bouncycastle.crypto.params.ParametersWithRandom;
import org.bouncycastle.pqc.crypto.uov.UOVKeyGenerationParameters;
import org.bouncycastle.pqc.crypto.uov.UOVKeyPairGenerator;
import org.bouncycastle.pqc.crypto.uov.UOVParameters;
import org.bouncycastle.pqc.crypto.uov.UOVPrivateKeyParameters;
import org.bouncycastle.pqc.crypto.uov.UOVPublicKeyParameters;
import org.bouncycastle.pqc.crypto.uov.UOVSigner;

/**
 * Exchanges fresh UOV keys and signatures between `mqsig --raw` and BouncyCastle, in all twelve of its sets.
 *
 * Arguments: the program and a scratch folder.
 */
public record UovInterop(String program, Path folder, String set, UOVParameters parameters) {
    private static final byte[] MESSAGE = SecureRandom.getSeed(100);

    public static void main(String[] arguments) throws Exception {
        Path folder = Path.of(arguments[1]);
        Files.write(folder.resolve("message"), MESSAGE);
        for (String size : List.of("Is", "Ip", "III", "V")) {
            for (String variant : List.of("", "_pkc", "_pkc_skc")) {
                String name = "uov_" + size + variant;
                UOVParameters parameters = (UOVParameters) UOVParameters.class.getField(name).get(null);
                UovInterop pair = new UovInterop(arguments[0], folder, name + "_r2", parameters);
                pair.useTheirKeys();
                pair.useOurKeys();
            }
        }
    }

    private void useTheirKeys() throws Exception {
        UOVKeyPairGenerator generator = new UOVKeyPairGenerator();
        generator.init(new UOVKeyGenerationParameters(new SecureRandom(), parameters));
        AsymmetricCipherKeyPair keys = generator.generateKeyPair();
        UOVPublicKeyParameters key = (UOVPublicKeyParameters) keys.getPublic();
        Files.write(folder.resolve("k.key"), ((UOVPrivateKeyParameters) keys.getPrivate()).getEncoded());
        check(mqsig("pubkey", "--key", "k.key", "--out", "k.pub", "--force") == 0, "we refused their secret key");
        check(Arrays.equals(key.getEncoded(), read("k.pub")), "the public keys differ");
        exchangeSignatures();
    }

    private void useOurKeys() throws Exception {
        int status = parameters.isCompressedSecretKey()
            ? mqsig("keygen", "--out", "k", "--force")
            : mqsig("keygen", "--out", "k", "--force", "--expanded");
        check(status == 0, "keygen failed");
        exchangeSignatures();
    }

    private void exchangeSignatures() throws Exception {
        // Enough to repeat a failure.
        System.out.println(set + ": seed " + HexFormat.of().formatHex(read("k.key"), 0, 32));
        check(mqsig("sign", "--key", "k.key", "--force", "message") == 0, "sign failed");
        UOVSigner signer = new UOVSigner();
        signer.init(false, new UOVPublicKeyParameters(parameters, read("k.pub")));
        check(signer.verifySignature(MESSAGE, read("message.sig")), "BouncyCastle refused ours");
        check(!signer.verifySignature(new byte[1], read("message.sig")), "BouncyCastle accepts anything");

        UOVPrivateKeyParameters secret = new UOVPrivateKeyParameters(parameters, read("k.key"));
        signer.init(true, new ParametersWithRandom(secret, new SecureRandom()));
        Files.write(folder.resolve("message.sig"), signer.generateSignature(MESSAGE));
        check(mqsig("verify", "--pub", "k.pub", "message") == 0, "we refused BouncyCastle's");
        check(mqsig("verify", "--pub", "k.pub", "--sig", "message.sig", "k.key") == 1, "we accept anything");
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
