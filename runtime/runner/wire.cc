#include "runner/wire.h"

namespace runner {
namespace {

size_t Padding(size_t size) { return sizeof(int32_t) - size % sizeof(int32_t); }

}  // namespace

FileContent::FileContent(const char* path, size_t skew) {
  constexpr int kFromStart = 0, kFromEnd = 2;
  File* file = fopen(path, "rb");
  if (!file || fseek(file, 0, kFromEnd) != 0) Die("cannot open ", path);
  const long size = ftell(file);
  if (size < 0 || fseek(file, 0, kFromStart) != 0) Die("cannot measure ", path);
  size_ = size;
  block_ = static_cast<char*>(malloc(skew + size_));
  if (!block_) Die("out of memory for ", path);
  data_ = block_ + skew;
  if (fread(data_, 1, size_, file) != size_) Die("cannot read ", path);
  fclose(file);
}

int32_t Reader::ReadWord() {
  int32_t word;
  memcpy(&word, next_, sizeof(word));
  next_ += sizeof(word);
  return word;
}

Blob Reader::ReadBlob() {
  const size_t size = static_cast<uint32_t>(ReadWord());
  const Blob blob = {next_, size};
  next_ += size + Padding(size);
  return blob;
}

WireTensor Reader::ReadTensor() {
  const int32_t type = ReadWord();
  const int32_t rank = ReadWord();
  const auto* dims = reinterpret_cast<const int32_t*>(next_);
  next_ += rank * sizeof(*dims);
  return {type, dims, rank, ReadBlob()};
}

Writer::Writer(const char* path) : file_(fopen(path, "wb")) {
  if (!file_) Die("cannot create ", path);
}

void Writer::WriteBlob(const void* data, size_t size) {
  constexpr int32_t kZeros = 0;
  WriteWord(static_cast<int32_t>(size));
  Write(data, size);
  Write(&kZeros, Padding(size));
}

void Writer::WriteReturned(int32_t value) {
  Begin(Record::kReturned);
  WriteWord(value);
  Flush();
}

void Writer::Flush() {
  if (fflush(file_) != 0) Die("cannot write the reply");
  NoteProgress();
}

void Writer::Write(const void* data, size_t size) {
  if (size != 0 && fwrite(data, 1, size, file_) != size) Die("cannot write the reply");
}

}  // namespace runner
