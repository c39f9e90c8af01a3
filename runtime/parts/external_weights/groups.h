// A model's external weights. The schema calls each of their files a group.
#pragma once

#include "core/model.h"
#include "platform/platform.h"

namespace tftrim {

struct WeightGroup {
  const char* name;
  Bytes content;  // its data is null until it is found or given
  platform::MappedFile mapping;
};

// The model's groups, in `groups`. They are set up at the first call.
Status WeightGroupsOf(TfLiteModel& model, Span<WeightGroup>& groups);

void FillWeightGroup(TfLiteModel& model, WeightGroup& group, Bytes content);

}  // namespace tftrim
