/* mqsig.h: each function's result, and what it says to null pointers and wrong lengths. */

#include <pthread.h>
#include <string.h>

#include "check.h"
#include "mqsig.h"

#define OK(call) CHECK((call) == MQSIG_OK)
#define TEXT(literal) (const uint8_t *)literal, sizeof literal - 1

enum { ROOM = 1024, BATCH = 3, THREADS = 3 };

typedef struct {
    const mqsig_set *set;
    mqsig_signing_key *secret;
    mqsig_verifying_key *public;
    size_t len;
    uint8_t signature[ROOM]; /* of "message" */
} fixture;

static void check_sets(void) {
    const mqsig_set *set, *again;
    CHECK(mqsig_set_count() > 50);
    for (size_t index = 0; index < mqsig_set_count(); index++) {
        OK(mqsig_set_at(index, &set));
        OK(mqsig_set_find(mqsig_set_name(set), &again));
        CHECK(set == again && strlen(mqsig_set_attack(set)) > 0);
    }
    OK(mqsig_set_find("GeMSS-128", &set));
    CHECK(!strcmp(mqsig_set_status_text(set), "broken") && mqsig_set_seed_len(set) == 16);
    CHECK(mqsig_set_public_key_len(set) == 352188 && mqsig_set_signature_len(set) == 33);
    CHECK(mqsig_set_expanded_key_len(set) == 0 && !mqsig_set_is_candidate(set));
    OK(mqsig_set_find("mayo1", &set));
    CHECK(mqsig_set_is_candidate(set) && strchr(mqsig_version(), '.'));
    CHECK(mqsig_set_find("\xff", &set) == MQSIG_UNKNOWN_SET && set == NULL);
    CHECK(mqsig_set_find("multihfe3", &set) == MQSIG_UNKNOWN_SET);
    CHECK(mqsig_set_at(mqsig_set_count(), &set) == MQSIG_UNKNOWN_SET);
    CHECK(mqsig_set_find(NULL, &set) == MQSIG_NULL_POINTER);
    CHECK(mqsig_set_find("mayo1", NULL) == MQSIG_NULL_POINTER);
    CHECK(mqsig_set_name(NULL) == NULL && mqsig_set_signature_len(NULL) == 0);
    for (mqsig_status status = MQSIG_OK; status <= MQSIG_INTERNAL_ERROR; status++)
        CHECK(strcmp(mqsig_status_text(status), mqsig_status_text(-1)) != 0);
}

static void check_encodings(const fixture *f) {
    const size_t public_len = mqsig_set_public_key_len(f->set), expanded_len = mqsig_set_expanded_key_len(f->set);
    const size_t secret_len = expanded_len ? expanded_len : mqsig_set_seed_len(f->set);
    uint8_t *secret = malloc(secret_len), *public = malloc(public_len), *again = malloc(public_len);
    mqsig_signing_key *key;
    mqsig_verifying_key *decoded, *prepared;
    OK((expanded_len ? mqsig_signing_key_to_expanded_bytes : mqsig_signing_key_to_bytes)(f->secret, secret, secret_len));
    OK(mqsig_signing_key_from_bytes(f->set, secret, secret_len, &key));
    OK(mqsig_signing_key_expand(key));
    OK(mqsig_signing_key_to_public_bytes(key, public, public_len));
    OK(mqsig_verifying_key_to_bytes(f->public, again, public_len));
    CHECK(!memcmp(public, again, public_len));
    OK(mqsig_verify_once(f->set, public, public_len, TEXT("message"), f->signature, f->len));
    OK(mqsig_verifying_key_from_bytes(f->set, public, public_len, &decoded));
    OK(mqsig_verifying_key_prepare(decoded, &prepared));
    mqsig_verifying_key_free(decoded);
    OK(mqsig_verify(prepared, TEXT("message"), f->signature, f->len));
    mqsig_signing_key_free(key), mqsig_verifying_key_free(prepared);

    CHECK(mqsig_signing_key_from_bytes(f->set, secret, secret_len - 1, &key) == MQSIG_WRONG_LENGTH && !key);
    CHECK(mqsig_verifying_key_from_bytes(f->set, public, 1, &decoded) == MQSIG_WRONG_LENGTH && !decoded);
    CHECK(mqsig_signing_key_to_bytes(f->secret, secret, secret_len - 1) == MQSIG_WRONG_LENGTH);
    CHECK(mqsig_signing_key_to_public_bytes(f->secret, public, public_len - 1) == MQSIG_WRONG_LENGTH);
    CHECK(mqsig_verifying_key_to_bytes(f->public, NULL, public_len) == MQSIG_NULL_POINTER);
    if (!expanded_len) CHECK(mqsig_signing_key_to_expanded_bytes(f->secret, secret, secret_len) == MQSIG_WRONG_SET);
    secret[secret_len - 1] ^= 1;
    if (expanded_len) CHECK(mqsig_signing_key_from_bytes(f->set, secret, secret_len, &key) == MQSIG_INCONSISTENT_KEY);
    free(secret), free(public), free(again);
}

static int failing_generator(void *calls, uint8_t *out, size_t len) {
    (void)out, (void)len;
    return ++*(int *)calls;
}

static void check_refusals(const fixture *f) {
    uint8_t out[ROOM] = {0}, zeros[ROOM] = {0};
    mqsig_signing_key *key;
    int calls = 0;
    CHECK(mqsig_verify(f->public, TEXT("massage"), f->signature, f->len) == MQSIG_INVALID_SIGNATURE);
    CHECK(mqsig_verify(f->public, TEXT("message"), f->signature, f->len - 1) == MQSIG_WRONG_LENGTH);
    CHECK(mqsig_verify(f->public, out, (size_t)-1, f->signature, f->len) == MQSIG_WRONG_LENGTH);
    CHECK(mqsig_verify(NULL, TEXT("message"), f->signature, f->len) == MQSIG_NULL_POINTER);
    CHECK(mqsig_verify(f->public, NULL, 1, f->signature, f->len) == MQSIG_NULL_POINTER);
    CHECK(mqsig_verify(f->public, TEXT("message"), NULL, f->len) == MQSIG_NULL_POINTER);
    CHECK(mqsig_sign(NULL, TEXT("message"), out, f->len) == MQSIG_NULL_POINTER);
    CHECK(mqsig_sign(f->secret, TEXT("message"), NULL, f->len) == MQSIG_NULL_POINTER);
    CHECK(mqsig_sign(f->secret, TEXT("message"), out, f->len + 1) == MQSIG_WRONG_LENGTH);
    CHECK(mqsig_sign_with_random(f->secret, NULL, NULL, TEXT("m"), out, f->len) == MQSIG_NULL_POINTER);
    CHECK(mqsig_sign_with_random(f->secret, failing_generator, &calls, TEXT("m"), out, f->len) == MQSIG_RANDOM_FAILED);
    CHECK(calls == 1 && !memcmp(out, zeros, ROOM));
    CHECK(mqsig_signing_key_generate(NULL, &key) == MQSIG_NULL_POINTER && !key);
    CHECK(mqsig_signing_key_generate(f->set, NULL) == MQSIG_NULL_POINTER);
    mqsig_signing_key_free(NULL), mqsig_verifying_key_free(NULL), mqsig_stream_free(NULL);

    OK(mqsig_sign(f->secret, NULL, 0, out, f->len));
    OK(mqsig_verify(f->public, TEXT(""), out, f->len));
}

static void check_streams(const fixture *f) {
    uint8_t out[ROOM];
    const mqsig_set *other;
    mqsig_stream *stream;
    OK(mqsig_stream_new(f->set, &stream));
    OK(mqsig_stream_update(stream, TEXT("mes")));
    CHECK(mqsig_verify_stream(f->public, stream, f->signature, f->len) == MQSIG_INVALID_SIGNATURE);
    OK(mqsig_stream_update(stream, TEXT("sage")));
    OK(mqsig_verify_stream(f->public, stream, f->signature, f->len));
    OK(mqsig_sign_stream(f->secret, stream, out, f->len));
    CHECK(!memcmp(out, f->signature, f->len));
    mqsig_stream_free(stream);

    OK(mqsig_set_find("mayo5", &other));
    OK(mqsig_stream_new(other, &stream));
    CHECK(mqsig_sign_stream(f->secret, stream, out, f->len) == MQSIG_WRONG_SET);
    CHECK(mqsig_sign_stream(f->secret, NULL, out, f->len) == MQSIG_NULL_POINTER);
    CHECK(mqsig_stream_update(NULL, TEXT("m")) == MQSIG_NULL_POINTER);
    mqsig_stream_free(stream);
}

static void check_batches(const fixture *f) {
    mqsig_bytes messages[BATCH] = {{TEXT("message")}, {TEXT("")}, {TEXT("third")}}, signatures[BATCH];
    uint8_t out[BATCH * ROOM];
    bool valid[BATCH];
    OK(mqsig_sign_batch(f->secret, messages, BATCH, out, BATCH * f->len));
    CHECK(!memcmp(out, f->signature, f->len));
    for (int i = 0; i < BATCH; i++) signatures[i] = (mqsig_bytes){out + i * f->len, f->len};
    OK(mqsig_verify_batch(f->public, messages, signatures, valid, BATCH));
    signatures[0].len--, messages[2].len--;
    CHECK(mqsig_verify_batch(f->public, messages, signatures, valid, BATCH) == MQSIG_INVALID_SIGNATURE);
    CHECK(!valid[0] && valid[1] && !valid[2]);
    OK(mqsig_verify_batch(f->public, NULL, NULL, NULL, 0));
    CHECK(mqsig_sign_batch(f->secret, messages, BATCH, out, f->len) == MQSIG_WRONG_LENGTH);
    messages[0].data = NULL;
    CHECK(mqsig_verify_batch(f->public, messages, signatures, valid, BATCH) == MQSIG_NULL_POINTER && !valid[1]);
}

/* Replaces the secret key by its deterministic form. */
static void make_deterministic(fixture *f) {
    uint8_t first[ROOM], second[ROOM];
    mqsig_signing_key *deterministic;
    OK(mqsig_sign(f->secret, TEXT("message"), first, f->len));
    OK(mqsig_sign(f->secret, TEXT("message"), second, f->len));
    CHECK((memcmp(first, second, f->len) != 0) == (mqsig_set_is_candidate(f->set) != 0));
    CHECK(mqsig_signing_key_deterministic(NULL, &deterministic) == MQSIG_NULL_POINTER);
    OK(mqsig_signing_key_deterministic(f->secret, &deterministic));
    mqsig_signing_key_free(f->secret);
    f->secret = deterministic;
}

static void *sign_and_verify(void *shared) {
    const fixture *f = shared;
    uint8_t out[ROOM];
    OK(mqsig_sign(f->secret, TEXT("thread"), out, f->len));
    OK(mqsig_verify(f->public, TEXT("thread"), out, f->len));
    return NULL;
}

int main(void) {
    const char *names[] = {"redgemss128", "rainbowq31n56", "uov-ip", "mayo1"};
    check_sets();
    for (size_t index = 0; index < sizeof names / sizeof *names; index++) {
        fixture f;
        pthread_t threads[THREADS];
        OK(mqsig_set_find(names[index], &f.set));
        f.len = mqsig_set_signature_len(f.set);
        OK(mqsig_signing_key_generate(f.set, &f.secret));
        OK(mqsig_verifying_key_from_signing_key(f.secret, &f.public));
        for (int i = 0; i < THREADS; i++) CHECK(!pthread_create(&threads[i], NULL, sign_and_verify, &f));
        for (int i = 0; i < THREADS; i++) CHECK(!pthread_join(threads[i], NULL));
        make_deterministic(&f);
        OK(mqsig_sign(f.secret, TEXT("message"), f.signature, f.len));
        check_encodings(&f);
        check_refusals(&f);
        check_streams(&f);
        check_batches(&f);
        mqsig_signing_key_free(f.secret), mqsig_verifying_key_free(f.public);
    }
    return 0;
}
