// A plugin for qemu 7.2, with which `tftrim bench` estimates Arm's cycles. It counts how often each
// block of the guest's code runs between two calls of getppid, and then writes a line for each to
// the file that its one argument, out=FILE, names: the count, and the instructions in hexadecimal.
#include <stddef.h>
#include <stdint.h>

#define PLUGIN_EXPORT extern "C" __attribute__((visibility("default")))

using PluginId = uint64_t;

extern "C" {
void qemu_plugin_register_vcpu_tb_trans_cb(PluginId, void (*)(PluginId, void* block));
void qemu_plugin_register_vcpu_syscall_cb(PluginId, void (*)(PluginId, unsigned, int64_t number));
void qemu_plugin_register_vcpu_tb_exec_inline(void* block, int operation, void* counter, uint64_t);
size_t qemu_plugin_tb_n_insns(const void* block);
void* qemu_plugin_tb_get_insn(const void* block, size_t index);
const void* qemu_plugin_insn_data(const void* instruction);

void* calloc(size_t, size_t);
char* strdup(const char*);
void* fopen(const char*, const char*);
int fprintf(void*, const char*, ...);
int fclose(void*);
}

namespace {

constexpr int kAddToCounter = 0, kGetppid = 173;

struct Block {
  Block* next;
  uint64_t runs;
  size_t size;
  uint32_t* instructions;
};

Block* blocks;
const char* path;
bool is_counting;

void OnTranslation(PluginId, void* translated) {
  const size_t size = qemu_plugin_tb_n_insns(translated);
  auto* block = static_cast<Block*>(calloc(1, sizeof(Block)));
  *block = {blocks, 0, size, static_cast<uint32_t*>(calloc(size, sizeof(uint32_t)))};
  for (size_t i = 0; i < size; ++i) {
    const void* instruction = qemu_plugin_insn_data(qemu_plugin_tb_get_insn(translated, i));
    block->instructions[i] = *static_cast<const uint32_t*>(instruction);
  }
  blocks = block;
  qemu_plugin_register_vcpu_tb_exec_inline(translated, kAddToCounter, &block->runs, 1);
}

void WriteCounts() {
  void* file = fopen(path, "w");
  if (!file) return;
  for (const Block* block = blocks; block; block = block->next) {
    if (!block->runs) continue;
    fprintf(file, "%lu", block->runs);
    for (size_t i = 0; i < block->size; ++i) fprintf(file, " %x", block->instructions[i]);
    fprintf(file, "\n");
  }
  fclose(file);
}

void OnSystemCall(PluginId, unsigned, int64_t number) {
  if (number != kGetppid) return;
  if (is_counting) WriteCounts();
  for (Block* block = blocks; block; block = block->next) block->runs = 0;
  is_counting = !is_counting;
}

}  // namespace

extern "C" {
__attribute__((visibility("default"))) int qemu_plugin_version = 1;
}

PLUGIN_EXPORT int qemu_plugin_install(PluginId id, const void*, int count, char** arguments) {
  if (count != 1) return 1;
  path = strdup(arguments[0] + sizeof "out=" - 1);
  qemu_plugin_register_vcpu_tb_trans_cb(id, OnTranslation);
  qemu_plugin_register_vcpu_syscall_cb(id, OnSystemCall);
  return 0;
}
