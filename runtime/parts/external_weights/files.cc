// Maps the weight files that lie beside a model's file. A model is untrusted, so no name in it
// leads out of its folder. tools/tftrim/tflite/weights.py finds the same files.
#include "parts/external_weights/groups.h"

namespace tftrim {
namespace {

constexpr size_t kLongestPath = 4096;

bool IsSeparator(char letter) { return letter == '/' || letter == '\\'; }

bool LeavesFolder(const char* name) {
  if (IsSeparator(*name)) return true;
  for (const char* at = name; *at; ++at) {
    const bool begins_part = at == name || IsSeparator(at[-1]);
    if (*at == ':' || (begins_part && at[0] == '.' && at[1] == '.')) return true;
  }
  return false;
}

// With the separator that ends it.
size_t FolderLength(const char* path, bool backslash_separates) {
  size_t length = strlen(path);
  while (length &&
         !(backslash_separates ? IsSeparator(path[length - 1]) : path[length - 1] == '/')) {
    --length;
  }
  return length;
}

// An exporter may have written the path that the files had on its own machine. Their folder there
// then stands for the model's.
Bytes ExportFolder(Span<WeightGroup> groups) {
  for (const WeightGroup& group : groups) {
    if (LeavesFolder(group.name)) {
      return {reinterpret_cast<const uint8_t*>(group.name), FolderLength(group.name, true)};
    }
  }
  return {reinterpret_cast<const uint8_t*>(""), 0};
}

// A file that is not there is reported if a tensor needs it: the app may yet give its content.
void MapGroups(TfLiteModel& model, Span<WeightGroup> groups, const char* model_path) {
#ifdef _WIN32
  const size_t folder = FolderLength(model_path, true);
#else
  const size_t folder = FolderLength(model_path, false);
#endif
  const Bytes prefix = ExportFolder(groups);
  for (WeightGroup& group : groups) {
    if (strlen(group.name) < prefix.size || memcmp(group.name, prefix.data, prefix.size)) continue;
    const char* name = group.name + prefix.size;
    const size_t length = strlen(name);
    char path[kLongestPath];
    if (folder + length >= sizeof(path) || LeavesFolder(name)) continue;
    memcpy(path, model_path, folder);
    for (size_t i = 0; i <= length; ++i) path[folder + i] = IsSeparator(name[i]) ? '/' : name[i];
    if (platform::MapFile(path, &group.mapping)) {
      FillWeightGroup(model, group, {group.mapping.data, group.mapping.size});
    }
  }
}

}  // namespace

TfLiteModel* WithWeightFiles(TfLiteModel* model, const char* path) {
  Span<WeightGroup> groups;
  if (WeightGroupsOf(*model, groups) != kTfLiteOk) {
    ReleaseModel(model);
    return nullptr;
  }
  MapGroups(*model, groups, path);
  return model;
}

}  // namespace tftrim
