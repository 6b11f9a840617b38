#include "base/io/paths.hpp"
#include "support/readers.hpp"
#include "support/support.hpp"
#include "verbs/registry.hpp"
#include "workspace/inputs.hpp"

namespace testing {

using namespace formats;

void check_prefixes(const std::string& path) {
    const TempFolder folder;
    const std::string bytes = read_bytes(path);
    const std::string copy = folder.write(file_name(path), bytes);
    Workspace whole(all_formats());
    const Input input = find_input(whole, copy);
    // The readers see every prefix. What is built on them sees a spread, which keeps this quick.
    const std::size_t stride = bytes.size() / 128 | 1;
    for (std::size_t length = 0; length <= bytes.size(); ++length) {
        INFO(path << " cut to " << length << " bytes");
        Workspace workspace(all_formats());
        const Settings settings;
        const Job job{workspace, settings, workspace.notices()};
        const std::string_view prefix = std::string_view(bytes).substr(0, length);
        require_no_loss(job, *input.format, exact_copy(copy, prefix));
        if (length % stride == 0 || input.format->rewrite == nullptr) {
            workspace.stage(copy, std::string(prefix));
            run_readers(job, input);
        }
    }
    SUCCEED();
}

} // namespace testing
