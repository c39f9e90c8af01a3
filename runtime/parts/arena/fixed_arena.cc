// A first-fit heap inside the caller's block. Where a chunk goes never depends on the block's size,
// so the highest address ever used is exactly what a smaller block must hold.
#include "core/c_api.h"
#include "platform/platform.h"
#include "tftrim/arena.h"

using namespace tftrim;

namespace {

struct alignas(16) Chunk {
  size_t bytes;  // with this header
  Chunk* next;   // among the free chunks, by address

  uint8_t* end() { return reinterpret_cast<uint8_t*>(this) + bytes; }
};

// Guards every arena. Allocations are rare and short.
bool is_locked;

struct Lock {
  Lock() {
    while (__atomic_exchange_n(&is_locked, true, __ATOMIC_ACQUIRE)) {
    }
  }
  ~Lock() { __atomic_store_n(&is_locked, false, __ATOMIC_RELEASE); }
};

}  // namespace

struct alignas(Chunk) TftrimArena : Heap {
  uint8_t* base() { return reinterpret_cast<uint8_t*>(this); }
  bool Holds(const void* address) const {
    return reinterpret_cast<uintptr_t>(address) - reinterpret_cast<uintptr_t>(this) < capacity;
  }

  TftrimArena* next;
  Chunk* free_chunks;
  // From the arena's own address.
  size_t capacity;
  size_t top;
  size_t peak;
};

namespace {

TftrimArena* first_arena;

Heap* FindArena(const void* address) {
  const Lock lock;
  TftrimArena* arena = first_arena;
  while (arena && !arena->Holds(address)) arena = arena->next;
  return arena;
}

void* Allocate(Heap& heap, size_t wanted) {
  const Lock lock;
  TftrimArena& arena = static_cast<TftrimArena&>(heap);
  wanted = Max<size_t>(wanted, 1);
  const size_t bytes = SizeSum(wanted, -wanted % sizeof(Chunk) + sizeof(Chunk));
  for (Chunk** link = &arena.free_chunks; Chunk* chunk = *link; link = &chunk->next) {
    if (chunk->bytes < bytes) continue;
    if (chunk->bytes == bytes) {
      *link = chunk->next;
    } else {
      chunk->bytes -= bytes;
      chunk = reinterpret_cast<Chunk*>(chunk->end());
      chunk->bytes = bytes;
    }
    return chunk + 1;
  }
  const size_t top = SizeSum(arena.top, bytes);
  arena.peak = Max(arena.peak, top);
  if (top > arena.capacity) return nullptr;
  Chunk* chunk = reinterpret_cast<Chunk*>(arena.base() + arena.top);
  chunk->bytes = bytes;
  arena.top = top;
  return chunk + 1;
}

void Release(Heap& heap, void* memory) {
  TftrimArena& arena = static_cast<TftrimArena&>(heap);
  // A custom op makes its shapes on the heap.
  if (!arena.Holds(memory)) return platform::ReleaseMemory(memory);
  const Lock lock;
  Chunk* chunk = static_cast<Chunk*>(memory) - 1;
  Chunk** link = &arena.free_chunks;
  while (*link && (*link)->end() < reinterpret_cast<uint8_t*>(chunk)) link = &(*link)->next;
  if (*link && *link < chunk) {
    (*link)->bytes += chunk->bytes;
    chunk = *link;
  } else {
    chunk->next = *link;
    *link = chunk;
  }
  if (chunk->end() == reinterpret_cast<uint8_t*>(chunk->next)) {
    chunk->bytes += chunk->next->bytes;
    chunk->next = chunk->next->next;
  }
  if (chunk->end() == arena.base() + arena.top) {
    arena.top -= chunk->bytes;
    *link = nullptr;
  }
}

}  // namespace

TftrimArena* TFTRIM_NAME(TftrimArenaCreate)(void* memory, size_t bytes) {
  const size_t skipped = -reinterpret_cast<uintptr_t>(memory) % alignof(TftrimArena);
  if (!memory || bytes < skipped + sizeof(TftrimArena)) return nullptr;
  auto* arena = reinterpret_cast<TftrimArena*>(static_cast<uint8_t*>(memory) + skipped);
  const Lock lock;
  *arena = {{Allocate, Release}, first_arena,    nullptr,
            bytes - skipped,     sizeof(*arena), sizeof(*arena)};
  first_arena = arena;
  __atomic_store_n(&find_heap, &FindArena, __ATOMIC_RELEASE);
  return arena;
}

void TFTRIM_NAME(TftrimArenaDelete)(TftrimArena* arena) {
  const Lock lock;
  TftrimArena** link = &first_arena;
  while (*link && *link != arena) link = &(*link)->next;
  if (*link) *link = arena->next;
}

size_t TFTRIM_NAME(TftrimArenaBytesNeeded)(const TftrimArena* arena) {
  return SizeSum(arena->peak, alignof(TftrimArena) - 1);
}

TfLiteModel* TFTRIM_NAME(TftrimModelCreateInArena)(TftrimArena* arena, const void* data,
                                                   size_t size) {
  return arena ? LoadModel(data, size, {}, {arena}) : nullptr;
}

TfLiteInterpreterOptions* TFTRIM_NAME(TftrimInterpreterOptionsCreateInArena)(TftrimArena* arena) {
  TfLiteInterpreterOptions options{};
  options.allocator = {arena};
  return arena ? CopyToHeap(options.allocator, options) : nullptr;
}
