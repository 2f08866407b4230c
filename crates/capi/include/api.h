/* NIST's signature API on top of mqsig, with PQClean's two functions for detached signatures.
 *
 * The round-3 sets of MAYO, SNOVA and UOV are NIST candidates, not standards. Every other set is broken or
 * attacked. This code has had no audit.
 *
 * Choose the set when you compile, as in -DMQSIG_SET=gemss128. Write _ for a hyphen: uov_ip_pkc.
 * Your program supplies the random generator:
 *
 *     int randombytes(unsigned char *out, unsigned long long len);    returns 0 if it succeeded
 *
 * In C++ it must be extern "C".
 *
 * These macros adapt the header to other callers:
 *
 *     MQSIG_RANDOMBYTES_VOID    randombytes returns void, as in SUPERCOP.
 *     MQSIG_SIZE_T_LENGTHS      Every length is a size_t, as in PQClean. So is that of randombytes.
 *     MQSIG_API_LINKAGE         Replaces "static inline". Define it as nothing in one source file, if
 *                               other files declare these functions themselves.
 *
 * Each function returns 0 if it succeeded, and -1 if not. Buffers may overlap.
 */

#ifndef MQSIG_API_H
#define MQSIG_API_H

#include "mqsig.h"
#include "mqsig_sets.h"

#ifndef MQSIG_SET
#error "choose a set, as in -DMQSIG_SET=gemss128"
#endif

/* MQSIG_FACT(pick) is one entry of the set's row in mqsig_sets.h. The padding gives an unknown set
 * enough entries to reach the error below. */
#define MQSIG_JOIN_(a, b, c) a##b##c
#define MQSIG_JOIN(a, b, c) MQSIG_JOIN_(a, b, c)
#define MQSIG_APPLY(pick, row) pick row
#define MQSIG_FACT(pick) MQSIG_APPLY(pick, (MQSIG_JOIN(MQSIG_, MQSIG_SET, _ROW), 0, 0, 0, 0, 0))
#define MQSIG_PICK_NAME(name, ...) name
#define MQSIG_PICK_SEED(name, seed, ...) seed
#define MQSIG_PICK_SECRET_KEY(name, seed, secret_key, ...) secret_key
#define MQSIG_PICK_PUBLIC_KEY(name, seed, secret_key, public_key, ...) public_key
#define MQSIG_PICK_SIGNATURE(name, seed, secret_key, public_key, signature, ...) signature

#define CRYPTO_ALGNAME MQSIG_FACT(MQSIG_PICK_NAME)
#define CRYPTO_SECRETKEYBYTES MQSIG_FACT(MQSIG_PICK_SECRET_KEY)
#define CRYPTO_PUBLICKEYBYTES MQSIG_FACT(MQSIG_PICK_PUBLIC_KEY)
#define CRYPTO_BYTES MQSIG_FACT(MQSIG_PICK_SIGNATURE)

#if defined(MQSIG_SET) && CRYPTO_BYTES == 0
#error "MQSIG_SET is not one of the sets in mqsig_sets.h. Write _ for a hyphen"
#endif

#ifndef MQSIG_API_LINKAGE
#define MQSIG_API_LINKAGE static inline
#endif

#ifdef MQSIG_SIZE_T_LENGTHS
typedef size_t mqsig_api_length;
#else
typedef unsigned long long mqsig_api_length;
#endif

#ifdef __cplusplus
extern "C" {
#endif

#ifdef MQSIG_RANDOMBYTES_VOID
void randombytes(unsigned char *out, mqsig_api_length len);
#else
int randombytes(unsigned char *out, mqsig_api_length len);
#endif

static inline int mqsig_api_random(void *context, uint8_t *out, size_t len) {
    (void)context;
#ifdef MQSIG_RANDOMBYTES_VOID
    randombytes(out, len);
    return 0;
#else
    return randombytes(out, len);
#endif
}

/* Here and below, a failure gives a null pointer, which the next call refuses. */
static inline const mqsig_set *mqsig_api_set(void) {
    const mqsig_set *set;
    mqsig_set_find(CRYPTO_ALGNAME, &set);
    return set;
}

static inline mqsig_signing_key *mqsig_api_key(const unsigned char *bytes, size_t len) {
    mqsig_signing_key *key;
    mqsig_signing_key_from_bytes(mqsig_api_set(), bytes, len, &key);
    return key;
}

/* Writes a new public key and its secret key. */
MQSIG_API_LINKAGE int crypto_sign_keypair(unsigned char *pk, unsigned char *sk) {
    /* Every secret key starts with its seed. Drawing it there leaves no copy to wipe. */
    const size_t seed_len = MQSIG_FACT(MQSIG_PICK_SEED);
    mqsig_signing_key *key;
    bool done;
    if (!pk || !sk || mqsig_api_random(NULL, sk, seed_len) != 0) return -1;
    key = mqsig_api_key(sk, seed_len);
    done = mqsig_signing_key_to_public_bytes(key, pk, CRYPTO_PUBLICKEYBYTES) == MQSIG_OK &&
           (CRYPTO_SECRETKEYBYTES == seed_len ||
            mqsig_signing_key_to_expanded_bytes(key, sk, CRYPTO_SECRETKEYBYTES) == MQSIG_OK);
    mqsig_signing_key_free(key);
    return done ? 0 : -1;
}

/* Writes the signed message, which has mlen + CRYPTO_BYTES bytes. */
MQSIG_API_LINKAGE int crypto_sign(unsigned char *sm, mqsig_api_length *smlen, const unsigned char *m,
                                  mqsig_api_length mlen, const unsigned char *sk) {
    mqsig_signing_key *key;
    mqsig_status status;
    if (!smlen || mlen > SIZE_MAX - CRYPTO_BYTES) return -1;
    key = mqsig_api_key(sk, CRYPTO_SECRETKEYBYTES);
    status = mqsig_sign_attached_with_random(key, mqsig_api_random, NULL, m, (size_t)mlen, sm,
                                             (size_t)mlen + CRYPTO_BYTES);
    mqsig_signing_key_free(key);
    *smlen = status == MQSIG_OK ? mlen + CRYPTO_BYTES : 0;
    return status == MQSIG_OK ? 0 : -1;
}

/* Writes the message in a signed message, if that is valid. If not, m is unchanged and *mlen is zero. */
MQSIG_API_LINKAGE int crypto_sign_open(unsigned char *m, mqsig_api_length *mlen, const unsigned char *sm,
                                       mqsig_api_length smlen, const unsigned char *pk) {
    bool valid;
    if (!mlen) return -1;
    valid = smlen >= CRYPTO_BYTES && smlen == (size_t)smlen &&
            mqsig_open_attached(mqsig_api_set(), pk, CRYPTO_PUBLICKEYBYTES, sm, (size_t)smlen, m,
                                (size_t)smlen - CRYPTO_BYTES) == MQSIG_OK;
    *mlen = valid ? smlen - CRYPTO_BYTES : 0;
    return valid ? 0 : -1;
}

/* Writes a signature alone, which has CRYPTO_BYTES bytes. */
MQSIG_API_LINKAGE int crypto_sign_signature(uint8_t *sig, size_t *siglen, const uint8_t *m, size_t mlen,
                                            const uint8_t *sk) {
    mqsig_signing_key *key;
    mqsig_status status;
    if (!siglen) return -1;
    key = mqsig_api_key(sk, CRYPTO_SECRETKEYBYTES);
    status = mqsig_sign_with_random(key, mqsig_api_random, NULL, m, mlen, sig, CRYPTO_BYTES);
    mqsig_signing_key_free(key);
    *siglen = status == MQSIG_OK ? CRYPTO_BYTES : 0;
    return status == MQSIG_OK ? 0 : -1;
}

/* Checks a signature alone. */
MQSIG_API_LINKAGE int crypto_sign_verify(const uint8_t *sig, size_t siglen, const uint8_t *m, size_t mlen,
                                         const uint8_t *pk) {
    const mqsig_set *set = mqsig_api_set();
    return mqsig_verify_once(set, pk, CRYPTO_PUBLICKEYBYTES, m, mlen, sig, siglen) == MQSIG_OK ? 0 : -1;
}

#ifdef __cplusplus
}
#endif

#endif
