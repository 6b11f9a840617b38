#include "base/io/paths.hpp"
#include "support/readers.hpp"
#include "support/support.hpp"
#include "verbs/invocation.hpp"
#include "workspace/inputs.hpp"

namespace testing {

using namespace formats;

void check_prefixes(const std::string& path) {
    const TempFolder folder;
    const std::string bytes = read_bytes(path);
    Sink out;
    const std::string copy = folder.write(file_name(path), bytes);
    Invocation whole({}, {}, out);
    const Input input = find_input(whole.project, copy);
    // The readers see every prefix. What is built on them sees a spread, which keeps this quick.
    const std::size_t stride = bytes.size() / 128 | 1;
    for (std::size_t length = 0; length <= bytes.size(); ++length) {
        INFO(path << " cut to " << length << " bytes");
        Invocation call({}, {}, out);
        const Settings settings;
        const Job job{call.project, settings, call.arguments, call.notices};
        const std::string_view prefix = std::string_view(bytes).substr(0, length);
        require_no_loss(job, *input.format, exact_copy(copy, prefix));
        if (length % stride == 0 || input.format->rewrite == nullptr) {
            call.project.stage(copy, std::string(prefix));
            run_readers(job, input);
        }
    }
    SUCCEED();
}

} // namespace testing
