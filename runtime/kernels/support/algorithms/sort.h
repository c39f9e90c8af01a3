// Heaps and sorting, in place and without recursion. `before(a, b)` says that a ranks ahead of b.
//
// None is stable, so give an order without ties. They stay in bounds whatever `before` answers.
#pragma once

#include "core/base.h"

namespace tftrim {

// A heap keeps at index 0 the item that ranks last. This restores that after an item has changed.
template <class T, class Before>
void SiftDown(Span<T> heap, int index, const Before& before) {
  const T item = heap[index];
  while (index < heap.size / 2) {
    int child = 2 * index + 1;
    if (child + 1 < heap.size && before(heap[child], heap[child + 1])) ++child;
    if (!before(item, heap[child])) break;
    heap[index] = heap[child];
    index = child;
  }
  heap[index] = item;
}

template <class T, class Before>
void MakeHeap(Span<T> items, const Before& before) {
  for (int index = items.size / 2; index-- > 0;) SiftDown(items, index, before);
}

// Moves the heap's top to just behind its new end.
template <class T, class Before>
T PopHeap(Span<T>& heap, const Before& before) {
  Swap(heap[0], heap[--heap.size]);
  SiftDown(heap, 0, before);
  return heap.data[heap.size];
}

template <class T, class Before>
void Sort(Span<T> items, const Before& before) {
  MakeHeap(items, before);
  while (items.size > 1) PopHeap(items, before);
}

// Fills `best` with the indices below `count` that rank first, in order. It must not be longer.
template <class Before>
void SelectBest(Span<int> best, int count, const Before& before) {
  if (best.size == 0) return;
  for (int index = 0; index < best.size; ++index) best[index] = index;
  MakeHeap(best, before);
  for (int index = best.size; index < count; ++index) {
    if (!before(index, best[0])) continue;
    best[0] = index;
    SiftDown(best, 0, before);
  }
  while (best.size > 1) PopHeap(best, before);
}

// Ranks indices by falling value, with NaNs last and ties by index.
template <class T>
struct ByFallingValue {
  bool operator()(int a, int b) const {
    if (values[a] < values[b]) return false;
    if (values[a] > values[b]) return true;
    const bool a_is_nan = values[a] != values[a], b_is_nan = values[b] != values[b];
    return a_is_nan == b_is_nan ? a < b : b_is_nan;
  }

  const T* values;
};

}  // namespace tftrim
