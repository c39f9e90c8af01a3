#include "core/builder.h"
#include "core/selected.h"

namespace tftrim {
namespace {

Status ReadIndices(TfLiteInterpreter& interpreter, int type, flat::Table stored,
                   TfLiteIntArray*& array) {
  switch (static_cast<schema::SparseIndexVector>(type)) {
    case schema::SparseIndexVector::kUint8Vector:
      return CopyIntArray(interpreter, schema::Uint8Vector{stored}.values(), array);
    case schema::SparseIndexVector::kUint16Vector:
      return CopyIntArray(interpreter, schema::Uint16Vector{stored}.values(), array);
    default:
      return CopyIntArray(interpreter, schema::Int32Vector{stored}.values(), array);
  }
}

}  // namespace

Status ReadSparsity(TfLiteInterpreter& interpreter, const schema::SparsityParameters& stored,
                    TfLiteSparsity& sparsity) {
  TFTRIM_TRY(CopyIntArray(interpreter, stored.traversal_order(), sparsity.traversal_order));
  TFTRIM_TRY(CopyIntArray(interpreter, stored.block_map(), sparsity.block_map));
  const auto levels = stored.dim_metadata();
  if (levels.size() > 2 * kMaxRank)
    return interpreter.errors().Fail("A tensor has too many sparse dimensions.");
  TFTRIM_TRY(interpreter.Allocate(sparsity.dim_metadata, levels.size()));
  sparsity.dim_metadata_size = levels.size();
  for (int i = 0; i < levels.size(); ++i) {
    const schema::DimensionMetadata from = levels[i];
    TfLiteDimensionMetadata& to = sparsity.dim_metadata[i];
    to.format = from.format() ? kTfLiteDimSparseCSR : kTfLiteDimDense;
    to.dense_size = from.dense_size();
    TFTRIM_TRY(ReadIndices(interpreter, from.array_segments_type(), from.array_segments(),
                           to.array_segments));
    TFTRIM_TRY(ReadIndices(interpreter, from.array_indices_type(), from.array_indices(),
                           to.array_indices));
  }
  return kTfLiteOk;
}

}  // namespace tftrim
