"""What the ABI has on Windows alone."""

import os

import pytest

from tftrim.build import build_runtime
from tftrim.check import execute
from tftrim.options import BuildOptions
from tftrim.targets import TARGETS

DELEGATE = """
#include "tensorflow/lite/c/c_api_experimental.h"
static const unsigned char kModel[] = {%s};
static int made;
static TfLiteStatus Prepare(TfLiteContext* context, TfLiteDelegate* delegate) {
  (void)delegate;
  TfLiteIntArray* array = context->TfLiteIntArrayCreate(7);
  made = array->size;
  context->TfLiteIntArrayFree(array);
  return kTfLiteOk;
}
int main(void) {
  static TfLiteDelegate delegate = {.Prepare = Prepare};
  TfLiteModel* model = TfLiteModelCreate(kModel, sizeof(kModel));
  TfLiteInterpreterModifyGraphWithDelegate(TfLiteInterpreterCreate(model, NULL), &delegate);
  return made;
}
"""


def test_a_delegate_makes_arrays_through_its_context(classifier, tmp_path):
    target = TARGETS["windows-x86_64"]
    available = execute.availability(target)
    if available.how == "not run":
        assert os.environ.get("CI") != "true", available.remedy
        pytest.skip(f"not run: {available.remedy}")
    out, source = tmp_path / "out", tmp_path / "delegate.c"
    build_runtime({"net": classifier}, [target], out, options=BuildOptions(api=("all",)))
    source.write_text(DELEGATE % ", ".join(map(str, classifier)))
    library = out / target.name / target.import_library
    made = execute.run_program(
        target, [source], libraries=[library], include_dirs=[out / "include"]
    )
    assert made == 7
