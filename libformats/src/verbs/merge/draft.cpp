#include "verbs/merge/draft.hpp"

#include "base/text.hpp"
#include "base/utf8.hpp"
#include "verbs/registry.hpp"

#include <algorithm>

namespace formats {

MergeDraft::MergeDraft(const Job& job, Input input, std::string bytes, std::optional<CodePage> code_page)
    : input_(std::move(input)), workspace_(all_formats()), settings_(job.settings),
      job_{workspace_, settings_, job.arguments, notices_} {
    if (!settings_.code_page) {
        settings_.code_page = code_page;
    }
    workspace_.stage(input_.path, std::move(bytes));
    source_ = workspace_.read(input_.path);
    version_.emplace(job_, input_);
}

std::unique_ptr<MergeDraft> MergeDraft::with_bytes(std::string bytes) const {
    return std::make_unique<MergeDraft>(job_, input_, std::move(bytes), std::nullopt);
}

std::unique_ptr<MergeDraft> MergeDraft::with_changes(std::span<const Change> changes, Notices& notices) {
    if (changes.empty()) {
        return with_bytes(std::string(bytes()));
    }
    view().apply({workspace_, settings_, job_.arguments, notices}, changes);
    return with_bytes(std::string(workspace_.read(input_.path).bytes));
}

std::vector<std::optional<CodePage>> shared_code_pages(const std::vector<std::string>& texts) {
    std::string legacy_lines;
    std::vector<bool> has_utf8(texts.size());
    std::vector<std::optional<CodePage>> pages(texts.size());
    for (std::size_t i = 0; i < texts.size(); ++i) {
        if (texts[i].find('\0') != std::string::npos) {
            return pages; // UTF-16, or binary data.
        }
        for (const std::string_view line : split(texts[i], '\n')) {
            if (!is_utf8(line)) {
                legacy_lines.append(line).append("\n");
            } else if (!is_ascii(line)) {
                has_utf8[i] = true;
            }
        }
    }
    const bool is_all_ascii = legacy_lines.empty() && std::ranges::count(has_utf8, true) == 0;
    const CodePage shared = legacy_lines.empty() ? CodePage::utf8 : detect_code_page(legacy_lines);
    for (std::size_t i = 0; i < texts.size() && !is_all_ascii; ++i) {
        pages[i] = has_utf8[i] ? std::nullopt : std::optional(shared);
    }
    return pages;
}

} // namespace formats
