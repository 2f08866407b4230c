// A plugin for QEMU 7 that counts the instructions which an AArch64 program runs. At every second call of getppid,
// it prints how many there were since the call before.
#include <inttypes.h>
#include <stdio.h>

// Debian has no package with QEMU's header for plugins.
typedef uint64_t plugin_id;
size_t qemu_plugin_tb_n_insns(const void *block);
void qemu_plugin_register_vcpu_tb_exec_inline(void *block, int operation, void *counter, uint64_t amount);
void qemu_plugin_register_vcpu_tb_trans_cb(plugin_id, void (*)(plugin_id, void *block));
void qemu_plugin_register_vcpu_syscall_ret_cb(plugin_id, void (*)(plugin_id, unsigned cpu, int64_t call, int64_t result));

enum { INLINE_ADD = 0, GETPPID = 173 };

int qemu_plugin_version = 1;
static uint64_t instructions, marks;

static void on_translation(plugin_id id, void *block) {
    qemu_plugin_register_vcpu_tb_exec_inline(block, INLINE_ADD, &instructions, qemu_plugin_tb_n_insns(block));
}

static void on_call(plugin_id id, unsigned cpu, int64_t call, int64_t result) {
    if (call != GETPPID) return;
    if (++marks % 2 == 0) fprintf(stderr, "count %" PRIu64 "\n", instructions);
    instructions = 0;
}

int qemu_plugin_install(plugin_id id, const void *info, int argc, char **argv) {
    qemu_plugin_register_vcpu_tb_trans_cb(id, on_translation);
    qemu_plugin_register_vcpu_syscall_ret_cb(id, on_call);
    return 0;
}
