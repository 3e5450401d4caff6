#include "testcase/data_reader.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/stat.h>

#include <algorithm>

#include "process/descriptor.hpp"
#include "testcase/files.hpp"
#include "testcase/input_error.hpp"
#include "testcase/npy.hpp"
#include "testcase/words.hpp"

namespace clhunt::testcase {
namespace {

class PlainFile {
 public:
  explicit PlainFile(const std::filesystem::path& path) {
    // Merely to open a device or a pipe can have an effect, or block.
    struct stat facts{};
    if (::lstat(path.c_str(), &facts) == 0 && !S_ISREG(facts.st_mode))
      throw InputError("it is a folder, a pipe or a device, and not a plain file");
    file_ =
        process::Descriptor(::open(path.c_str(), O_RDONLY | O_NOFOLLOW | O_NONBLOCK | O_CLOEXEC));
    if (!file_.is_open() || ::fstat(file_.get(), &facts) != 0)
      throw InputError(std::generic_category().message(errno));
    size_ = static_cast<size_t>(facts.st_size);
  }

  size_t size() const { return size_; }

  Bytes read(size_t offset, size_t size) const {
    Bytes bytes(size);
    for (size_t done = 0; done < size;) {
      const ssize_t count =
          ::pread(file_.get(), &bytes[done], size - done, static_cast<off_t>(offset + done));
      if (count < 0 && errno == EINTR) continue;
      if (count < 0) throw InputError(std::generic_category().message(errno));
      if (count == 0) throw InputError("it became shorter while it was read");
      done += static_cast<size_t>(count);
    }
    return bytes;
  }

 private:
  process::Descriptor file_;
  size_t size_ = 0;
};

std::string spell_layout(const Elements& layout) {
  return fmt::format("{}[{}]", name_of(layout.type), layout.count);
}

// 3-vectors may come with their padding or without.
bool fills(const Elements& layout, size_t bytes) {
  return bytes == layout.byte_size() ||
         bytes == layout.lane_count() * byte_size(layout.type.scalar);
}

// The count would be right, and the picture scrambled.
void check_rows(const NpyHeader& header, const ImageArg& image) {
  const auto [width, height, depth] = image.size;
  const std::vector<size_t>& shape = header.shape;
  if (depth == 1 && width != height && std::min(width, height) > 4 && shape.size() >= 2 &&
      shape[0] == width && shape[1] == height) {
    throw InputError(fmt::format(
        "its shape is ({0}), but an image of {1}x{2} lies row by row, as the shape ({2}, {1}) does",
        fmt::join(shape, ", "), width, height));
  }
}

Bytes read_npy(const PlainFile& file, std::string_view start, const Argument& argument) {
  const Elements& layout = *elements_of(argument);
  const size_t lane_size = byte_size(layout.type.scalar);
  const NpyHeader header = parse_npy_header(start);
  const size_t size = file.size() - header.size;
  if (header.is_record()) {
    if (lane_size != 1 || size != layout.byte_size())
      throw InputError(fmt::format("its dtype is a record, so declare it as uchar[{}]", size));
    if (header.dtype.find("'>") != std::string::npos)
      throw InputError("its dtype is a record with big-endian fields");
    return file.read(header.size, size);
  }
  const size_t lanes = npy_lane_count(header, layout.type.scalar);
  if (!fills(layout, lanes * lane_size)) {
    throw InputError(fmt::format("it has {} values, in the shape ({}), and {} needs {}", lanes,
                                 fmt::join(header.shape, ", "), spell_layout(layout),
                                 layout.lane_count()));
  }
  if (size != lanes * lane_size) {
    throw InputError(fmt::format("it {}: its header promises {} bytes of data, and {} follow",
                                 size < lanes * lane_size ? "is cut short" : "is too long",
                                 lanes * lane_size, size));
  }
  if (const auto* image = std::get_if<ImageArg>(&argument.value)) check_rows(header, *image);
  Bytes bytes = file.read(header.size, size);
  for (size_t at = 0; header.is_big_endian() && at < size; at += lane_size)
    std::reverse(&bytes[at], &bytes[at] + lane_size);
  return bytes;
}

Bytes read_data(const PlainFile& file, bool is_named_npy, const Argument& argument) {
  const Elements& layout = *elements_of(argument);
  const Bytes first = file.read(0, std::min(file.size(), kLongestNpyHeader));
  const std::string_view start(reinterpret_cast<const char*>(first.data()), first.size());
  // Raw data may begin with anything.
  if (!is_named_npy && fills(layout, file.size())) return file.read(0, file.size());
  if (start.starts_with("version https://git-lfs"))
    throw InputError("it is a pointer of Git LFS; fetch the data with `git lfs pull`");
  if (start.starts_with("PK\3\4"))
    throw InputError("it is a zip archive, such as .npz; save the one array with numpy.save");
  if (is_named_npy || start.starts_with(kNpyMagic)) return read_npy(file, start, argument);
  throw InputError(fmt::format("it has {} bytes, and {} needs {}", file.size(),
                               spell_layout(layout), layout.byte_size()));
}

}  // namespace

std::filesystem::path DataReader::resolve(const std::string& name) const {
  namespace fs = std::filesystem;
  constexpr std::string_view kRule = "a case may only name files in its own folder or below it";
  const fs::path given(name);
  std::error_code error;
  fs::path folder;
  if (name.find('\0') != std::string::npos) throw InputError("a file's name cannot hold a NUL");
  if (case_file_) {
    if (given.is_absolute()) throw InputError(fmt::format("the path is absolute; {}", kRule));
    if (std::count(given.begin(), given.end(), "..") != 0)
      throw InputError(fmt::format("the path has '..' in it; {}", kRule));
    folder = fs::canonical(*case_file_, error).parent_path();
    if (error || !fs::is_regular_file(*case_file_, error))
      throw InputError("the case is not read from a file, so it has no folder to look in");
  }
  fs::path path = fs::canonical(folder / given, error);
  if (error) {
    throw InputError(error.message() +
                     (case_file_ ? "; it is sought in the case's folder, " + folder.string() : ""));
  }
  if (std::mismatch(folder.begin(), folder.end(), path.begin(), path.end()).first != folder.end())
    throw InputError(fmt::format("a symbolic link leads out of the folder; {}", kRule));
  return path;
}

std::string DataReader::read_whole(const std::string& name) {
  return with_place("cannot use the file " + quote(name), [&] {
    const std::filesystem::path path = resolve(name);
    const PlainFile only_plain_files_open(path);
    if (privacy_of(path) == Privacy::Private) privacy_ = Privacy::Private;
    return read_file(path);
  });
}

Elements DataReader::read(const std::string& name, const Argument& argument) {
  return with_place("cannot use the file " + quote(name), [&] {
    const Elements& layout = *elements_of(argument);
    const std::filesystem::path path = resolve(name);
    const std::tuple key(path, layout.type.scalar, layout.type.width, layout.count);
    if (const auto known = read_.find(key); known != read_.end()) return known->second;
    Bytes bytes = read_data(PlainFile(path), lower_case(name).ends_with(".npy"), argument);
    Elements data = {layout.type, layout.count, {}, true};
    data.lanes = bytes.size() == layout.byte_size()
                     ? from_bytes(layout.type, layout.count, std::move(bytes)).lanes
                     : LaneList::packed(std::move(bytes), byte_size(layout.type.scalar));
    if (privacy_of(path) == Privacy::Private) privacy_ = Privacy::Private;
    return read_[key] = data;
  });
}

}  // namespace clhunt::testcase
