// Finds a tensor's data in the groups.
#include "parts/external_weights/groups.h"

#include "core/interpreter.h"
#include "core/model_limits.h"
#include "tftrim/weights.h"

namespace tftrim {
namespace {

// A tensor's part of a group.
struct Slice {
  uint32_t id;
  uint32_t group;
  uint64_t offset;
  uint64_t length;
};

// Its two lists follow it in one block.
struct Catalog : ExternalWeights {
  // Where `id` is, or belongs.
  Slice* Place(uint32_t id) const {
    int low = 0, high = slices.size;
    while (low < high) {
      const int middle = (low + high) / 2;
      slices[middle].id < id ? low = middle + 1 : high = middle;
    }
    return slices.data + low;
  }

  // Of two with one id the first counts, as in LiteRT.
  void Add(const Slice& slice) {
    Slice* place = Place(slice.id);
    if (place != slices.end() && place->id == slice.id) return;
    memmove(place + 1, place, (slices.end() - place) * sizeof(Slice));
    *place = slice;
    ++slices.size;
  }

  Span<WeightGroup> groups;
  Span<Slice> slices;  // by id
  size_t bytes_with_model;
};

Status Find(TfLiteInterpreter& interpreter, uint32_t id, const Tensor& tensor, Bytes& data) {
  const Catalog& catalog = *static_cast<Catalog*>(interpreter.model->weights);
  const ErrorReporter& errors = interpreter.errors();
  const Slice* slice = catalog.Place(id);
  if (slice == catalog.slices.end() || slice->id != id || !catalog.groups.has(slice->group)) {
    return errors.Fail("The model is damaged: it does not say which file holds '%s'.", tensor.name);
  }
  const WeightGroup& group = catalog.groups[slice->group];
  if (!group.content.data) {
    return errors.Fail(
        "The weight file '%s' is missing, unreadable or empty. Put it beside the model's file, or "
        "give it to TftrimModelSetWeights.",
        group.name);
  }
  const size_t size = group.content.size;
  if (slice->offset > size || slice->length > size - slice->offset) {
    return errors.Fail("The weight file '%s' is cut short: '%s' lies past its %zu bytes.",
                       group.name, tensor.name, size);
  }
  data = {group.content.data + slice->offset, static_cast<size_t>(slice->length)};
  if (!interpreter.options.memory_limit) {
    interpreter.budget.limit = DefaultMemoryLimit(catalog.bytes_with_model);
  }
  return kTfLiteOk;
}

void Release(const TfLiteModel& model) {
  auto* catalog = static_cast<Catalog*>(model.weights);
  for (const WeightGroup& group : catalog->groups) {
    if (group.mapping.data) platform::UnmapFile(group.mapping);
  }
  Allocator::Holding(&model).Release(catalog);
}

Status AddCatalog(TfLiteModel& model) {
  flat::Reader reader{model.data, model.size};
  const auto groups = RootOf(reader).external_buffer_groups();
  const auto buffers = RootOf(reader).external_buffers();
  if (groups.size() > kMaxWeightFiles || buffers.size() > kMaxExternalBuffers) {
    return model.errors.Fail("The model has over %d weight files, or over %d buffers in them.",
                             kMaxWeightFiles, kMaxExternalBuffers);
  }
  const Allocator allocator = Allocator::Holding(&model);
  auto* catalog = static_cast<Catalog*>(allocator.Allocate(
      sizeof(Catalog) + groups.size() * sizeof(WeightGroup) + buffers.size() * sizeof(Slice)));
  if (!catalog) return model.errors.FailOutOfMemory();
  const Span<WeightGroup> listed{reinterpret_cast<WeightGroup*>(catalog + 1), groups.size()};
  *catalog = {{Find, Release}, listed, {reinterpret_cast<Slice*>(listed.end()), 0}, model.size};
  for (int i = 0; i < groups.size(); ++i) {
    const char* name = groups[i].name();
    listed[i] = {name ? name : "", {}, {}};
  }
  for (int i = 0; i < buffers.size(); ++i) {
    const schema::ExternalBuffer buffer = buffers[i];
    catalog->Add({buffer.id(), buffer.group(), buffer.offset(), buffer.length()});
  }
  if (reader.damaged) {
    allocator.Release(catalog);
    return model.errors.Fail("The model's list of weight files is damaged.");
  }
  model.weights = catalog;
  return kTfLiteOk;
}

}  // namespace

Status WeightGroupsOf(TfLiteModel& model, Span<WeightGroup>& groups) {
  if (!model.weights) TFTRIM_TRY(AddCatalog(model));
  groups = static_cast<Catalog*>(model.weights)->groups;
  return kTfLiteOk;
}

void FillWeightGroup(TfLiteModel& model, WeightGroup& group, Bytes content) {
  size_t& bytes = static_cast<Catalog*>(model.weights)->bytes_with_model;
  bytes = SizeSum(bytes - group.content.size, content.size);
  group.content = content;
}

}  // namespace tftrim

TfLiteStatus TFTRIM_NAME(TftrimModelSetWeights)(TfLiteModel* model, const char* name,
                                                const void* data, size_t size) {
  using namespace tftrim;
  if (!model) return kTfLiteError;
  if (!name || !data) return model->errors.Fail("Weights need a name and data.");
  Span<WeightGroup> groups;
  TFTRIM_TRY(WeightGroupsOf(*model, groups));
  bool is_named = false;
  for (WeightGroup& group : groups) {
    if (strcmp(group.name, name) != 0) continue;
    FillWeightGroup(*model, group, {static_cast<const uint8_t*>(data), size});
    is_named = true;
  }
  return is_named ? kTfLiteOk : model->errors.Fail("The model has no weight file '%s'.", name);
}
