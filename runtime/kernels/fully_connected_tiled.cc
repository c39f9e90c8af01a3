// FULLY_CONNECTED with weights that are quantized in tiles.
#include "kernels/kernel.h"
#include "kernels/support/elementwise/widening.h"
#include "kernels/support/products/bias.h"
#include "kernels/support/products/dense_layer.h"
#include "kernels/support/products/tiled_product.h"
#include "kernels/support/quantization/row_quantization.h"

namespace tftrim {
namespace {

struct TiledDense {
  Status Prepare(Node& node) {
    TFTRIM_TRY(layer.Prepare(node));
    TFTRIM_TRY(RequireBiasFor(node, node.optional_input(2), layer.units));
    activation = node.params<TfLiteFullyConnectedParams>().activation;
    TFTRIM_REQUIRE(node, activation <= kTfLiteActRelu6,
                   "with a block shape the activation must be a clamp");
    return product.Prepare(node, layer.MatricesOf(node.input(1), nullptr), 1, layer.rows);
  }

  DenseLayer layer;
  TiledProduct product;
  TfLiteFusedActivation activation;
};

// Each row of the input is quantized with a scale of its own.
template <class T>
struct HybridTiledDense : TiledDense {
  Status Prepare(Node& node) {
    TFTRIM_TRY(TiledDense::Prepare(node));
    real_row = node.RequestScratch(layer.depth, sizeof(f32));
    quantized_row = node.RequestScratch(layer.depth, sizeof(i8));
    return node.Allocate(row_scales, layer.rows);
  }

  void StageRow(const Node& node, int row) const {
    const bool asymmetric = node.params<TfLiteFullyConnectedParams>().asymmetric_quantize_inputs;
    f32* real = node.scratch<f32>(real_row);
    i8* quantized = node.scratch<i8>(quantized_row);
    WidenAll(node.input(0).as<T>() + row * layer.depth, layer.depth, real);
    const RowQuantization how =
        RowQuantizer::For(node.cpu_features(), asymmetric).Quantize(real, layer.depth, quantized);
    // Unlike the other hybrid kernels, LiteRT's adds the zero point before it rounds.
    for (int k = 0; asymmetric && k < layer.depth; ++k) {
      quantized[k] = TruncateSaturating<i8>(roundf(how.zero_point + real[k] * (1 / how.scale)));
    }
    row_scales[row] = how.scale;
    product.Stage(node, row, quantized, how.zero_point);
  }

  Status Invoke(Node& node) const {
    for (int row = 0; row < layer.rows; ++row) StageRow(node, row);
    const Tensor* bias = node.optional_input(2);
    const Range<f32> clamp = ActivationRange<f32>(activation);
    product.Run(node, 0, layer.rows, 0, [&](int row, int unit, f64 sum) {
      const f64 real = sum * row_scales[row] + (bias ? WideAt(*bias, unit) : 0);
      node.output(0).as<T>()[row * layer.units + unit] =
          Narrow<T>(clamp.Clamp(static_cast<f32>(real)));
    });
    return kTfLiteOk;
  }

  size_t real_row;
  size_t quantized_row;
  f32* row_scales;
};

struct QuantizedTiledDense : TiledDense {
  Status Prepare(Node& node) {
    TFTRIM_TRY(TiledDense::Prepare(node));
    if (const Tensor* bias = node.optional_input(2)) {
      TFTRIM_TRY(RequireQuantizedAlong(node, *bias, bias->rank() - 1));
      TFTRIM_REQUIRE(node, bias->last_dim() == layer.units && IsSymmetric(*bias),
                     "the bias must be a row with the zero point 0");
    }
    return scaling.Prepare(node, activation);
  }

  Status Invoke(Node& node) const {
    const Tensor &input = node.input(0), *bias = node.optional_input(2);
    Tensor& output = node.output(0);
    for (int row = 0; row < layer.rows; ++row) {
      product.Stage(node, row, input.as<i8>() + row * layer.depth, input.params.zero_point);
    }
    product.Run(node, 0, layer.rows, 0, [&](int row, int unit, f64 sum) {
      // The weights have many scales, so the bias has its own.
      const f64 real_bias = bias ? bias->as<i32>()[unit] * f64{ChannelScale(*bias, unit)} : 0;
      output.as<i8>()[row * layer.units + unit] =
          scaling.Apply(sum, real_bias / output.params.scale);
    });
    return kTfLiteOk;
  }

  TiledScaling scaling;
};

}  // namespace

TFTRIM_MODULE(kernels_fully_connected_tiled) {
  TFTRIM_KERNEL(FULLY_CONNECTED, 17, "T, tiled i2|i4|u4|i8|u8|i16, T? -> T", (f32),
                HybridTiledDense<T>);
  TFTRIM_KERNEL(FULLY_CONNECTED, 17, "T, tiled i2|i4|u4|i8|u8|i16, T|f32? -> T", (f16),
                HybridTiledDense<T>);
  TFTRIM_KERNEL(FULLY_CONNECTED, 17, "T, tiled i2|i4|u4|i8|u8|i16, i32? -> T", (i8),
                QuantizedTiledDense);
}

}  // namespace tftrim
