#pragma once

#include "workspace/format.hpp"

#include <functional>
#include <string>
#include <string_view>

// What must hold for any bytes at all. The prefix tests and the fuzzer share it, so it has no Catch2.
namespace testing {

/// False when the step refused its input with an Error, as it may. Any other exception is a fault.
bool is_taken(const std::function<void()>& step);

/// In a buffer of just its size, so that AddressSanitizer sees a read of one byte too many.
formats::Source exact_copy(const std::string& path, std::string_view bytes);

/// Whatever a reader takes must come back unchanged, directly and through JSON. Throws a
/// std::logic_error when it does not.
void require_no_loss(const formats::Job& job, const formats::Format& format, const formats::Source& source);

/// Runs what the verbs build on a reader: dump, validate, records and the members of a container.
void run_readers(const formats::Job& job, const formats::Input& input);

} // namespace testing
