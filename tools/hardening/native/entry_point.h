// Drives a model that holds its own inputs, as seeds.py writes it:
//
//   an input's data     the buffer that the input tensor names, repeated to its size
//   its second shape    its shape signature, where an open dimension grows by one
//   a weight file       the metadata of that name
#pragma once

#include "core/model.h"
#include "tensorflow/lite/c/c_api_experimental.h"
#include "tftrim/weights.h"

extern "C" {
void* malloc(size_t bytes);
void free(void* memory);
}

namespace tftrim {

// Of a tensor's bytes. Copying them is how the sanitizer learns that its size is a lie.
inline uint64_t Digest(const TfLiteTensor* tensor) {
  if (!tensor || !TfLiteTensorData(tensor)) return 0;
  const size_t bytes = TfLiteTensorByteSize(tensor);
  auto* copy = static_cast<uint8_t*>(malloc(bytes));
  TfLiteTensorCopyToBuffer(tensor, copy, bytes);
  uint64_t digest = bytes;
  for (size_t i = 0; i < Min<size_t>(bytes, 1024); ++i) digest = digest * 1000003 + copy[i];
  free(copy);
  return digest;
}

// Gives a model the weight files that it holds. False if any is refused.
inline bool GiveWeights(TfLiteModel* model, const schema::Model& stored) {
  bool is_done = true;
  const auto files = stored.metadata();
  for (int i = 0; i < Min(files.size(), 8); ++i) {
    if (!stored.buffers().has(files[i].buffer())) continue;
    const Bytes data = BufferData(stored.buffers()[files[i].buffer()]);
    if (!data.size) continue;
    is_done &= TftrimModelSetWeights(model, files[i].name(), data.data, data.size) == kTfLiteOk;
  }
  return is_done;
}

// The first subgraph, or a signature's.
class EntryPoint {
 public:
  EntryPoint(TfLiteInterpreter* interpreter, const schema::Model& model, int signature = -1)
      : interpreter_(interpreter), model_(model) {
    if (signature < 0) return;
    signature_ = model.signature_defs()[signature];
    runner_ = TfLiteInterpreterGetSignatureRunner(interpreter, signature_.signature_key());
  }
  EntryPoint(const EntryPoint&) = delete;
  ~EntryPoint() {
    if (runner_) TfLiteSignatureRunnerDelete(runner_);
  }

  bool has_second_shape() const {
    for (int i = 0; i < input_count(); ++i) {
      if (stored_input(i).shape_signature().data) return true;
    }
    return false;
  }

  bool Resize(bool to_second_shape) {
    bool is_done = true;
    for (int i = 0; i < input_count(); ++i) {
      const auto first = stored_input(i).shape(), second = stored_input(i).shape_signature();
      if (!second.data) continue;
      const auto wanted = to_second_shape ? second : first;
      int dims[16];
      const int rank = Min(wanted.size, 16);
      for (int axis = 0; axis < rank; ++axis) {
        dims[axis] = wanted[axis] == -1 && axis < first.size ? first[axis] + 1 : wanted[axis];
      }
      is_done &=
          (runner_ ? TfLiteSignatureRunnerResizeInputTensor(runner_, input_name(i), dims, rank)
                   : TfLiteInterpreterResizeInputTensor(interpreter_, i, dims, rank)) == kTfLiteOk;
    }
    return is_done;
  }

  // Invokes and reads the outputs even after an error, as a careless app would.
  bool Run() {
    const bool is_allocated =
        (runner_ ? TfLiteSignatureRunnerAllocateTensors(runner_)
                 : TfLiteInterpreterAllocateTensors(interpreter_)) == kTfLiteOk;
    bool is_done = is_allocated;
    for (int i = 0; is_allocated && i < input_count(); ++i) {
      TfLiteTensor* input = runner_ ? TfLiteSignatureRunnerGetInputTensor(runner_, input_name(i))
                                    : TfLiteInterpreterGetInputTensor(interpreter_, i);
      const uint32_t buffer = stored_input(i).buffer();
      if (input && buffer) is_done &= Fill(input, BufferData(model_.buffers()[buffer]));
    }
    is_done &= (runner_ ? TfLiteSignatureRunnerInvoke(runner_)
                        : TfLiteInterpreterInvoke(interpreter_)) == kTfLiteOk;
    digest_ = 0;
    for (int i = 0; i < (runner_ ? signature_.outputs().size() : graph().outputs().size); ++i) {
      const TfLiteTensor* output =
          runner_ ? TfLiteSignatureRunnerGetOutputTensor(runner_, signature_.outputs()[i].name())
                  : TfLiteInterpreterGetOutputTensor(interpreter_, i);
      digest_ = digest_ * 31 + Digest(output);
    }
    return is_done;
  }

  // Of the last run's outputs.
  uint64_t digest() const { return digest_; }

 private:
  schema::SubGraph graph() const {
    return model_.subgraphs()[runner_ ? signature_.subgraph_index() : 0];
  }
  int input_count() const { return runner_ ? signature_.inputs().size() : graph().inputs().size; }
  const char* input_name(int index) const { return signature_.inputs()[index].name(); }
  schema::Tensor stored_input(int index) const {
    return graph()
        .tensors()[runner_ ? signature_.inputs()[index].tensor_index() : graph().inputs()[index]];
  }

  static bool Fill(TfLiteTensor* tensor, Bytes data) {
    const bool is_text = TfLiteTensorType(tensor) == kTfLiteString;
    if (is_text && TfLiteTensorRealloc(data.size, tensor) != kTfLiteOk) return false;
    auto* bytes = static_cast<uint8_t*>(TfLiteTensorData(tensor));
    const size_t size = bytes && data.size ? TfLiteTensorByteSize(tensor) : 0;
    for (size_t at = 0; at < size; at += data.size) {
      memcpy(bytes + at, data.data, Min(data.size, size - at));
    }
    return true;
  }

  TfLiteInterpreter* interpreter_;
  schema::Model model_;
  schema::SignatureDef signature_{};
  TfLiteSignatureRunner* runner_ = nullptr;
  uint64_t digest_ = 0;
};

}  // namespace tftrim
