// FULLY_CONNECTED on floats.
#pragma once

#include "kernels/support/products/bias.h"
#include "kernels/support/products/dense_layer.h"
#include "kernels/support/products/float_product.h"
#include "ukernels/f32_gemv.h"

namespace tftrim {

struct FloatDense {
  Status Prepare(Node& node) {
    TFTRIM_TRY(layer.Prepare(node));
    return PrepareProduct(node, node.input(1));
  }

  // For a prepared `layer`, with `weights` in place of input 1.
  Status PrepareProduct(Node& node, const Tensor& weights) {
    epilogue = FloatEpilogue::Of(node, node.params<TfLiteFullyConnectedParams>().activation);
    // One row reads each weight once, so a packed copy would only take memory.
    constexpr size_t kLeastBytesInPlace = 256 << 10;
    is_in_place =
        layer.rows == 1 && weights.bytes >= kLeastBytesInPlace && !IsPackedAlready(node, weights);
    stored_weights = &weights;
    if (is_in_place) return RequireBiasFor(node, node.optional_input(2), layer.units);
    return product.Prepare(node, layer.patches(),
                           layer.MatricesOf(weights, node.optional_input(2)));
  }

  Status Fuse(NodeState& node) {
    return is_in_place ? epilogue.Fuse(node, epilogue.kAddend) : product.Fuse(node, epilogue);
  }

  Status Invoke(Node& node) {
    if (is_in_place) return MultiplyInPlace(node);
    product.RefreshWeights();
    product.Run(node, node.input(0).as<f32>(), epilogue);
    return kTfLiteOk;
  }

  Status MultiplyInPlace(const Node& node) const {
    constexpr int kUnits = 64;
    const auto multiply = ChooseMicrokernels<F32Gemv>(node.cpu_features()).multiply;
    const f32 *bias = FloatBiasFrom(node.optional_input(2)),
              *addend = FloatBiasFrom(epilogue.addend);
    node.ParallelFor(DivideRoundingUp(layer.units, kUnits), [&](int begin, int end, int) {
      for (int first = begin * kUnits; begin < end; ++begin, first += kUnits) {
        const int count = Min(layer.units - first, kUnits);
        f32 sums[kUnits];
        multiply(
            {stored_weights->as<f32>() + first * layer.depth, count, layer.depth, layer.depth, 1},
            node.input(0).as<f32>(), sums);
        for (int unit = first; unit < first + count; ++unit) {
          const f32 sum =
              sums[unit - first] + (bias ? bias[unit] : 0) + (addend ? addend[unit] : 0);
          epilogue.output->as<f32>()[unit] = epilogue.clamp.Clamp(sum);
        }
      }
    });
    return kTfLiteOk;
  }

  const Tensor* stored_weights;
  bool is_in_place;
  DenseLayer layer;
  FloatProduct product;
  FloatEpilogue epilogue;
};

}  // namespace tftrim
