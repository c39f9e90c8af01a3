// The ops that carry a cell along a sequence, in one direction or in both.
//
// A cell class has:
//   static constexpr CellLayout kLayout;
//   Status Prepare(Node&, const Pass&);
//   int width() const;  // of its output
//   void Run(const Node&, const Pass&);
#pragma once

#include "core/resolver.h"
#include "kernels/support/numbers/element_types.h"
#include "tensorflow/lite/c/builtin_op_data.h"

namespace tftrim {

// Where each group of a cell's tensors begins among the node's inputs; 0 if the op has none.
struct CellInputs {
  int weights;
  int state;
  int aux_weights;
  int norm_weights;
};

struct CellLayout {
  CellInputs one_way;
  CellInputs forward;
  CellInputs backward;
  int aux_input;
  // Whether an auxiliary input without weights feeds the backward cell of a batch-major op, as it
  // always does in a time-major one.
  bool links_batch_major;
};

// One cell's way through its input. Inputs and outputs have a row for each step of each batch.
struct Pass {
  template <class Params>
  Status Read(const Node& node, const Params& params, const CellInputs& cell_inputs) {
    *this = {};
    inputs = cell_inputs;
    input = &node.input(0);
    output = &node.output(0);
    activation = params.activation;
    asymmetric = params.asymmetric_quantize_inputs;
    if constexpr (requires { params.cell_clip; }) {
      cell_clip = params.cell_clip;
      projection_clip = params.proj_clip;
      TFTRIM_REQUIRE(node, cell_clip >= 0 && projection_clip >= 0, "a clip is negative");
    }
    if constexpr (requires { params.time_major; }) {
      TFTRIM_REQUIRE(node, input->rank() == 3, "the input needs 3 dimensions");
      time_major = params.time_major;
      steps = input->dim(time_major ? 0 : 1);
      batches = input->dim(time_major ? 1 : 0);
    } else {
      TFTRIM_REQUIRE(node, input->rank() == 2, "the input needs 2 dimensions");
      time_major = true;
      steps = 1;
      batches = input->dim(0);
    }
    return kTfLiteOk;
  }

  int rows() const { return steps * batches; }
  int Row(int step, int batch) const {
    const int time = is_backward ? steps - 1 - step : step;
    return time_major ? time * batches + batch : batch * steps + time;
  }

  Shape ShapeOfWidth(int64_t width) const {
    Shape shape = input->shape();
    --shape.rank;
    shape.Append(width);
    return shape;
  }

  // Copies a step's result, `width` for each batch, to the output.
  template <class T>
  void Emit(int step, const T* result, int width) const {
    for (int batch = 0; batch < batches; ++batch) {
      T* row = output->as<T>() + Row(step, batch) * output->last_dim();
      memcpy(row + output_offset, result + batch * width, width * sizeof(T));
    }
  }

  CellInputs inputs;
  const Tensor* input;
  const Tensor* aux_input;  // null unless it has weights
  Tensor* output;
  int output_offset;  // within a row
  int steps;
  int batches;
  bool time_major;
  bool is_backward;
  bool asymmetric;  // for hybrid products
  TfLiteFusedActivation activation;
  f32 cell_clip;  // 0 for none
  f32 projection_clip;
};

inline Status RequireMatrix(const Node& node, const Tensor* weights, int rows, int columns) {
  TFTRIM_REQUIRE(node, weights && weights->shape() == (Shape{2, {rows, columns}}),
                 "needs weights of %d by %d, in place of '%s'", rows, columns,
                 weights ? weights->name : "");
  return kTfLiteOk;
}

// A tensor that is left out passes.
inline Status RequireVector(const Node& node, const Tensor* vector, int count) {
  TFTRIM_REQUIRE(node, !vector || vector->count() == count, "tensor '%s' needs %d values",
                 vector->name, count);
  return kTfLiteOk;
}

inline Status FindState(const Node& node, int input, int batches, int width, Tensor*& state) {
  state = node.variable_input(input);
  TFTRIM_REQUIRE(node, state && state->count() == i64{batches} * width,
                 "input %d needs to be a variable with %d values for each of %d batches", input,
                 width, batches);
  return kTfLiteOk;
}

// Without `time_major` among its Params, the op takes a single step.
template <class Cell, class Params>
struct OneWay {
  static constexpr int kTraits = kStateful;

  Status Prepare(Node& node) {
    TFTRIM_TRY(pass.Read(node, node.params<Params>(), Cell::kLayout.one_way));
    TFTRIM_TRY(cell.Prepare(node, pass));
    return node.ResizeOutput(0, pass.ShapeOfWidth(cell.width()));
  }

  Status Invoke(Node& node) {
    if (pass.rows()) cell.Run(node, pass);
    return kTfLiteOk;
  }

  Pass pass;
  Cell cell;
};

template <class Cell, class Params>
struct TwoWay {
  static constexpr int kTraits = kStateful;

  Status Prepare(Node& node) {
    const Params& params = node.params<Params>();
    TFTRIM_REQUIRE(node, node.output_count() == (params.merge_outputs ? 1 : 2),
                   "needs one output if they are merged, and two if not");
    auto& [forward, backward] = passes;
    TFTRIM_TRY(forward.Read(node, params, Cell::kLayout.forward));
    backward = forward;
    backward.inputs = Cell::kLayout.backward;
    backward.is_backward = true;
    TFTRIM_TRY(ConnectAuxInput(node));
    for (int i = 0; i < 2; ++i) TFTRIM_TRY(cells[i].Prepare(node, passes[i]));

    if (params.merge_outputs) {
      backward.output_offset = cells[0].width();
      return node.ResizeOutput(0, forward.ShapeOfWidth(i64{cells[0].width()} + cells[1].width()));
    }
    backward.output = &node.output(1);
    TFTRIM_TRY(node.ResizeOutput(0, forward.ShapeOfWidth(cells[0].width())));
    return node.ResizeOutput(1, forward.ShapeOfWidth(cells[1].width()));
  }

  Status Invoke(Node& node) {
    for (int i = 0; i < 2 && passes[i].rows(); ++i) cells[i].Run(node, passes[i]);
    return kTfLiteOk;
  }

  // With weights it goes to both cells. Without, it is the backward output of the layer before.
  Status ConnectAuxInput(const Node& node) {
    const Tensor* aux = node.optional_input(Cell::kLayout.aux_input);
    if (!aux) return kTfLiteOk;
    auto& [forward, backward] = passes;
    TFTRIM_REQUIRE(node, aux->shape() == forward.ShapeOfWidth(aux->last_dim()),
                   "the auxiliary input needs the input's steps and batches");
    // These are the last weights before the backward cell's, and are never optional on their own.
    if (node.optional_input(backward.inputs.aux_weights - 1)) {
      forward.aux_input = backward.aux_input = aux;
    } else if (forward.time_major || Cell::kLayout.links_batch_major) {
      backward.input = aux;
    }
    return kTfLiteOk;
  }

  Pass passes[2];
  Cell cells[2];
};

}  // namespace tftrim
