#include "base/json_writer.hpp"
#include "base/paths.hpp"
#include "support/support.hpp"
#include "verbs/convert.hpp"
#include "workspace/inputs.hpp"
#include "workspace/records.hpp"

#include <cstring>

namespace testing {

using namespace formats;

namespace {

/// False when the step refused the file, as it may.
bool is_taken(const std::function<void()>& step) {
    try {
        step();
    } catch (const Error&) {
        return false;
    }
    return true;
}

/// In a buffer of just its size, so that AddressSanitizer sees a read of one byte too many.
Source exact_copy(const std::string& path, std::string_view bytes) {
    const std::shared_ptr<char[]> buffer(new char[bytes.size()]);
    std::memcpy(buffer.get(), bytes.data(), bytes.size());
    return {path, {buffer.get(), bytes.size()}, buffer};
}

/// Whatever a reader takes must also come back unchanged.
bool converts_without_loss(const Job& job, const Format& format, const Source& source) {
    Sink copy;
    if (format.rewrite != nullptr && is_taken([&] { format.rewrite(job, source, copy); }) &&
        copy.take() != source.bytes) {
        return false;
    }
    Sink json;
    if (format.from_json == nullptr || !is_taken([&] { write_document(job, format, source, json); })) {
        return true;
    }
    return restore_document(job, make_source("prefix.json", json.take())).bytes == source.bytes;
}

void run_readers(const Job& job, const Input& input) {
    const Format& format = *input.format;
    Sink out;
    Report report;
    if (format.dump_text != nullptr) {
        is_taken([&] { format.dump_text(job, input, out); });
    }
    if (format.validate != nullptr) {
        format.validate(job, {&input, 1}, report);
    }
    if (format.records != nullptr) {
        is_taken([&] { format.records(job, {&input, 1}, Scope::files); });
    }
}

} // namespace

void check_prefixes(const std::string& path) {
    const TempFolder folder;
    const std::string bytes = read_bytes(path);
    Sink out;
    const std::string copy = folder.write(file_name(path), bytes);
    Invocation whole({}, {}, out);
    const Input input = find_input(whole.workspace, copy);
    // The readers see every prefix. What is built on them sees a spread, which keeps this quick.
    const std::size_t stride = bytes.size() / 128 | 1;
    for (std::size_t length = 0; length <= bytes.size(); ++length) {
        INFO(path << " cut to " << length << " bytes");
        Invocation call({}, {}, out);
        const Settings settings;
        const Job job{call.workspace, settings, call.arguments, call.notices};
        const std::string_view prefix = std::string_view(bytes).substr(0, length);
        if (!converts_without_loss(job, *input.format, exact_copy(copy, prefix))) {
            FAIL("it was read, but came back changed");
        }
        if (length % stride == 0 || input.format->rewrite == nullptr) {
            call.workspace.stage(copy, std::string(prefix));
            run_readers(job, input);
        }
    }
    SUCCEED();
}

} // namespace testing
