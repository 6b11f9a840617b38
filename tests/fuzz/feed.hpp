#pragma once

#include <string>
#include <string_view>

namespace testing {

/// An input is a file's name on a line of its own, and then the file. This gives the file to all
/// that would read one of that name and content, and throws if anything but a refusal comes of it.
/// A name in `codec/` is only read and written back, which is many times quicker.
/// `scratch` is an empty folder, which is left empty.
void feed(std::string_view input, const std::string& scratch);

} // namespace testing
