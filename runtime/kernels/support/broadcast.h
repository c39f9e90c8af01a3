// Walks up to three operands in step with the output that they broadcast to.
#pragma once

#include "core/node.h"
#include "kernels/support/lanes.h"

namespace tftrim {

// Neighbouring axes that behave alike are merged, so the walk is over few, long rows.
class Broadcast {
 public:
  static constexpr int kMaxOperands = 3;

  // Where a row starts, in elements. A zeroed cursor is at the first row.
  struct Cursor {
    int operand[kMaxOperands];
    int index[kMaxRank];
  };

  // Broadcasts the node's first inputs against each other, and sizes its output.
  Status Prepare(Node& node, int operands = 2);
  // The same for any shapes. False if they do not fit together.
  bool Plan(const Shape* shapes, int operands, Shape& result);

  int rows() const { return rows_; }
  int row_length() const { return dims_[0]; }
  // 1, or 0 where the operand repeats one value along each row.
  int step(int operand) const { return strides_[operand][0]; }
  void NextRow(Cursor& cursor) const;

  // output = function(input 0, input 1), element by element.
  template <class A, class B, class Result, class Function>
  void Map(Node& node, Function function) const {
    Result* out = node.output(0).as<Result>();
    const int length = row_length(), a_step = step(0), b_step = step(1);
    Cursor cursor{};
    for (int row = 0; row < rows_; ++row, NextRow(cursor)) {
      const A* a = node.input(0).as<A>() + cursor.operand[0];
      const B* b = node.input(1).as<B>() + cursor.operand[1];
      for (int i = 0; i < length; ++i) *out++ = function(a[i * a_step], b[i * b_step]);
    }
  }

  // The same in vector code, for a function that is plain arithmetic.
  template <class A, class B, class Result, class Function>
  void MapInLanes(Node& node, Function function) const {
    Result* out = node.output(0).as<Result>();
    const A* all_a = node.input(0).as<A>();
    const B* all_b = node.input(1).as<B>();
    const int length = row_length(), a_block = step(0) * kLanes, b_block = step(1) * kLanes;
    A repeated_a[kLanes];
    B repeated_b[kLanes];
    Cursor cursor{};
    for (int row = 0; row < rows_; ++row, NextRow(cursor)) {
      const A* a = all_a + cursor.operand[0];
      const B* b = all_b + cursor.operand[1];
      if (!a_block) a = Repeat(*a, repeated_a);
      if (!b_block) b = Repeat(*b, repeated_b);
      int left = length;
      for (; left >= kLanes; left -= kLanes, a += a_block, b += b_block, out += kLanes) {
        ForEachLane([&](int i) { [[clang::always_inline]] out[i] = function(a[i], b[i]); });
      }
      for (int i = 0; i < left; ++i) *out++ = function(a[i], b[i]);
    }
  }

 private:
  // Lets one loop serve operands that advance along a row and those that do not.
  template <class T>
  [[gnu::always_inline]] static const T* Repeat(T value, T (&lanes)[kLanes]) {
    ForEachLane([&](int i) { lanes[i] = value; });
    return lanes;
  }

  // Innermost axis first.
  int rank_;
  int rows_;
  int dims_[kMaxRank];
  int strides_[kMaxOperands][kMaxRank];
};

}  // namespace tftrim
