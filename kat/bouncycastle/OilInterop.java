import java.nio.file.Files;
import java.nio.file.Path;
import java.security.SecureRandom;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;

import org.bouncycastle.crypto.AsymmetricCipherKeyPair;
import org.bouncycastle.crypto.CipherParameters;
import org.bouncycastle.crypto.params.ParametersWithRandom;
import org.bouncycastle.pqc.crypto.MessageSigner;
import org.bouncycastle.pqc.crypto.mayo.*;
import org.bouncycastle.pqc.crypto.uov.*;
import org.bouncycastle.pqc.crypto.util.PrivateKeyInfoFactory;
import org.bouncycastle.pqc.crypto.util.SubjectPublicKeyInfoFactory;
import org.bouncycastle.util.io.pem.PemObject;
import org.bouncycastle.util.io.pem.PemWriter;

/**
 * Exchanges fresh keys and signatures between mqsig and BouncyCastle, in all its sets of UOV and MAYO.
 * They are those of round 2.
 *
 * Arguments: the program and a scratch folder.
 */
public record OilInterop(
    String set,
    MessageSigner signer,
    Function<byte[], CipherParameters> readSecret,
    Function<byte[], CipherParameters> readPublic
) {
    private static final byte[] MESSAGE = SecureRandom.getSeed(100);
    private static String program;
    private static Path folder;

    public static void main(String[] arguments) throws Exception {
        program = arguments[0];
        folder = Path.of(arguments[1]);
        write("message", MESSAGE);
        for (String size : List.of("Is", "Ip", "III", "V")) {
            for (String variant : List.of("", "_pkc", "_pkc_skc")) {
                uov("uov_" + size + variant);
            }
        }
        for (String name : List.of("mayo1", "mayo2", "mayo3", "mayo5")) {
            mayo(name);
        }
    }

    private static void uov(String name) throws Exception {
        var numbers = (UOVParameters) UOVParameters.class.getField(name).get(null);
        var generator = new UOVKeyPairGenerator();
        generator.init(new UOVKeyGenerationParameters(new SecureRandom(), numbers));
        var keys = generator.generateKeyPair();
        var pair = new OilInterop(name + "_r2", new UOVSigner(),
            bytes -> new UOVPrivateKeyParameters(numbers, bytes), bytes -> new UOVPublicKeyParameters(numbers, bytes));
        pair.useTheirKeys(keys, ((UOVPrivateKeyParameters) keys.getPrivate()).getEncoded(),
            ((UOVPublicKeyParameters) keys.getPublic()).getEncoded());
        pair.useOurKeys(!numbers.isCompressedSecretKey());
    }

    private static void mayo(String name) throws Exception {
        var numbers = (MayoParameters) MayoParameters.class.getField(name).get(null);
        var generator = new MayoKeyPairGenerator();
        generator.init(new MayoKeyGenerationParameters(new SecureRandom(), numbers));
        var keys = generator.generateKeyPair();
        var pair = new OilInterop(name + "_r2", new MayoSigner(),
            bytes -> new MayoPrivateKeyParameters(numbers, bytes), bytes -> new MayoPublicKeyParameters(numbers, bytes));
        pair.useTheirKeys(keys, ((MayoPrivateKeyParameters) keys.getPrivate()).getEncoded(),
            ((MayoPublicKeyParameters) keys.getPublic()).getEncoded());
        pair.useOurKeys(false);
    }

    private void useTheirKeys(AsymmetricCipherKeyPair keys, byte[] secret, byte[] key) throws Exception {
        write("k.key", secret);
        check(raw("pubkey", "--key", "k.key", "--out", "k.pub", "--force") == 0, "we refused their secret key");
        check(Arrays.equals(key, read("k.pub")), "the public keys differ");
        exchangeSignatures();

        writePem("pem.key", "PRIVATE KEY", PrivateKeyInfoFactory.createPrivateKeyInfo(keys.getPrivate()).getEncoded());
        writePem("pem.pub", "PUBLIC KEY", SubjectPublicKeyInfoFactory.createSubjectPublicKeyInfo(keys.getPublic()).getEncoded());
        check(mqsig(Stream.of("sign", "--key", "pem.key", "--force", "message")) == 0, "we refused their PKCS#8 file");
        check(mqsig(Stream.of("verify", "--scheme", set, "--pub", "pem.pub", "message")) == 0, "their key files disagree");
    }

    private void useOurKeys(boolean expanded) throws Exception {
        int status = expanded ? raw("keygen", "--out", "k", "--force", "--expanded") : raw("keygen", "--out", "k", "--force");
        check(status == 0, "keygen failed");
        exchangeSignatures();
    }

    private void exchangeSignatures() throws Exception {
        // Enough to repeat a failure.
        byte[] secret = read("k.key");
        System.out.println(set + ": key " + HexFormat.of().formatHex(secret, 0, Math.min(secret.length, 40)));
        check(raw("sign", "--key", "k.key", "--force", "message") == 0, "sign failed");
        byte[] ours = read("message.sig");
        signer.init(false, readPublic.apply(read("k.pub")));
        check(signer.verifySignature(MESSAGE, ours), "BouncyCastle refused ours");
        check(!signer.verifySignature(new byte[1], ours), "BouncyCastle accepts anything");

        // Its MAYO puts the message after the signature.
        signer.init(true, new ParametersWithRandom(readSecret.apply(secret), new SecureRandom()));
        write("message.sig", Arrays.copyOf(signer.generateSignature(MESSAGE), ours.length));
        check(raw("verify", "--pub", "k.pub", "message") == 0, "we refused BouncyCastle's");
        check(raw("verify", "--pub", "k.pub", "--sig", "message.sig", "k.key") == 1, "we accept anything");
    }

    private int raw(String... arguments) throws Exception {
        return mqsig(Stream.concat(Stream.of(arguments), Stream.of("--raw", "--scheme", set)));
    }

    private static int mqsig(Stream<String> arguments) throws Exception {
        return new ProcessBuilder(Stream.concat(Stream.of(program), arguments).toList())
            .directory(folder.toFile()).start().waitFor();
    }

    private static byte[] read(String name) throws Exception {
        return Files.readAllBytes(folder.resolve(name));
    }

    private static void write(String name, byte[] bytes) throws Exception {
        Files.write(folder.resolve(name), bytes);
    }

    private static void writePem(String name, String label, byte[] der) throws Exception {
        try (var writer = new PemWriter(Files.newBufferedWriter(folder.resolve(name)))) {
            writer.writeObject(new PemObject(label, der));
        }
    }

    private void check(boolean condition, String failure) {
        if (!condition) {
            throw new AssertionError(set + ": " + failure);
        }
    }
}
