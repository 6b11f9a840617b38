#include "verbs/merge/draft.hpp"

#include "base/text/text.hpp"
#include "base/text/utf8.hpp"
#include "verbs/registry.hpp"

#include <algorithm>

namespace formats {

MergeDraft::MergeDraft(const Job& job, Input input, Source source, std::optional<CodePage> code_page)
    : input_(std::move(input)), source_(std::move(source)), workspace_(all_formats()),
      settings_(job.settings), job_{workspace_, settings_, notices_} {
    if (!settings_.code_page) {
        settings_.code_page = code_page;
    }
    source_.path = input_.path;
    workspace_.stage(source_);
    version_.emplace(job_, input_);
}

std::unique_ptr<MergeDraft> MergeDraft::with_bytes(std::string bytes) const {
    return std::make_unique<MergeDraft>(job_, input_, make_source("", std::move(bytes)), std::nullopt);
}

std::unique_ptr<MergeDraft> MergeDraft::with_changes(std::span<const Change> changes, Notices& notices) {
    if (!changes.empty()) {
        view().apply({workspace_, settings_, notices}, changes);
    }
    Source changed = workspace_.read(input_.path);
    workspace_.stage(source_);
    return std::make_unique<MergeDraft>(job_, input_, std::move(changed), std::nullopt);
}

std::vector<std::optional<CodePage>> shared_code_pages(const std::vector<Source>& sources) {
    std::vector<std::string_view> texts;
    std::ranges::transform(sources, std::back_inserter(texts), &Source::bytes);
    std::vector<std::optional<CodePage>> pages(texts.size());
    if (std::ranges::all_of(texts, is_ascii) || std::ranges::any_of(texts, is_binary)) {
        return pages;
    }
    std::string not_utf8;
    for (const std::string_view text : texts) {
        not_utf8 += is_utf8(text) ? "" : text;
    }
    const CodePage shared = not_utf8.empty() ? CodePage::utf8 : detect_code_page(not_utf8);
    for (std::size_t i = 0; i < texts.size(); ++i) {
        pages[i] = is_utf8(texts[i]) && !is_ascii(texts[i]) ? CodePage::utf8 : shared;
    }
    return pages;
}

} // namespace formats
