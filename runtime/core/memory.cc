#include "core/memory.h"

#include "core/guards.h"
#include "platform/platform.h"

namespace tftrim {

Heap* (*find_heap)(const void* address);

bool Budget::Take(size_t bytes) {
  if (bytes <= limit - taken) {
    taken += bytes;
    return true;
  }
  errors->Fail(
      "The model needs over %zu bytes of memory. TftrimInterpreterOptionsLimitMemory sets this "
      "limit.",
      limit);
  return false;
}

Allocator Allocator::Holding(const void* address) {
  const auto find = __atomic_load_n(&find_heap, __ATOMIC_ACQUIRE);
  return {find ? find(address) : nullptr};
}

void* Allocator::Allocate(size_t bytes) const {
  if (heap) return heap->allocate(*heap, bytes);
  return bytes > PTRDIFF_MAX ? nullptr : platform::AllocateMemory(Max<size_t>(bytes, 1));
}

void Allocator::Release(void* memory) const {
  if (memory) heap ? heap->release(*heap, memory) : platform::ReleaseMemory(memory);
}

void* Pool::Allocate(const Allocator& allocator, size_t bytes) {
  const size_t slack = bytes >= kAlignment ? kAlignment - 1 : 0;
  const size_t whole = SizeSum(bytes, sizeof(Block) + slack);
  if (!allocator.budget->Take(whole)) return nullptr;
  void* memory = allocator.Allocate(whole);
  if (!memory) {
    allocator.budget->taken -= whole;
    return nullptr;
  }
  bytes_ += whole;
  Store(memory, first_);
  first_ = static_cast<Block*>(memory);
  uint8_t* start = static_cast<uint8_t*>(memory) + sizeof(Block);
  uint8_t* aligned = start + (-reinterpret_cast<uintptr_t>(start) & slack);
  Forbid(allocator, static_cast<uint8_t*>(memory) + sizeof(first_),
         sizeof(Block) - sizeof(first_) + slack + bytes);
  Permit(aligned, bytes);
  return aligned;
}

void* Pool::AllocateZeroed(const Allocator& allocator, size_t bytes) {
  void* memory = Allocate(allocator, bytes);
  return memory ? memset(memory, 0, bytes) : nullptr;
}

void Pool::Release(const Allocator& allocator) {
  allocator.budget->taken -= bytes_;
  bytes_ = 0;
  while (Block* block = first_) {
    first_ = Load<Block*>(block);
    allocator.Release(block);
  }
}

}  // namespace tftrim
