#include "workspace/transaction.hpp"

#include "base/io/commit_guard.hpp"
#include "base/io/paths.hpp"
#include "base/report.hpp"
#include "workspace/workspace.hpp"

#include <formats/finding.hpp>

#include <set>
#include <utility>

namespace formats {

Transaction::Transaction(Workspace& workspace, WriteAs role, bool is_forced, std::string* standard_output)
    : workspace_(&workspace), role_(role), is_forced_(is_forced), standard_output_(standard_output) {}

Transaction::~Transaction() {
    drop_all();
}

void Transaction::drop_all() {
    // Last first, so that a folder is empty by the time the file that made it goes.
    while (!files_.empty()) {
        files_.pop_back();
    }
    targets_.clear();
}

void Transaction::add(Entry entry) {
    if (!targets_.insert(entry.file->target()).second) {
        throw Error({.file = entry.file->path()}, "two outputs would have this name, so nothing was written");
    }
    files_.push_back(std::move(entry));
}

void Transaction::write(const std::string& path, const std::function<void(Sink&)>& produce,
                        std::optional<WriteAs> role) {
    if (path == "-" && standard_output_ != nullptr) {
        Sink held;
        produce(held);
        output_ += held.take();
        return;
    }
    const FileStamp before = stamp_of(path);
    Entry entry{std::make_unique<PendingFile>(path, produce), before};
    if (workspace_ != nullptr) {
        if (const auto use = workspace_->use_of(entry.file->target())) {
            entry.expected = use->stamp;
        }
        entry.wants_backup = needs_backup(*workspace_, *entry.file, role.value_or(role_)) && !is_forced_;
    }
    add(std::move(entry));
}

void Transaction::write(const std::string& path, std::string_view bytes, std::optional<WriteAs> role) {
    write(path, [&](Sink& out) { out.write(bytes); }, role);
}

bool Transaction::has(const std::string& path) const {
    return targets_.contains(real_path(path));
}

void Transaction::absorb(Transaction& other) {
    for (Entry& entry : other.files_) {
        add(std::move(entry));
    }
    other.files_.clear();
    output_ += std::exchange(other.output_, {});
}

/// Takes the first name that is free, or that has these very bytes already.
std::string Transaction::make_backup(PendingFile& file) const {
    for (int number = 1;; ++number) {
        std::string name = file.path() + (number == 1 ? ".bak" : fmt::format(".{}.bak", number));
        if (!has(name) && file.keep_old_as(name)) {
            return name;
        }
    }
}

std::vector<std::string> Transaction::replace_all() {
    std::vector<std::string> notices;
    for (const Entry& entry : files_) {
        if (entry.wants_backup) {
            notices.push_back(fmt::format("replaced {}; the old file is kept as {} (--force keeps none)",
                                          entry.file->path(), make_backup(*entry.file)));
        }
        if (&entry != &files_.back()) {
            entry.file->prepare_undo();
        }
    }
    for (const Entry& entry : files_) {
        if (stamp_of(entry.file->target()) != entry.expected) {
            throw Error({.file = entry.file->path()},
                        "another program changed it while modfile ran, so nothing was written; run again");
        }
    }
    std::vector<std::string> written;
    try {
        for (const Entry& entry : files_) {
            entry.file->commit();
            written.push_back(entry.file->path());
        }
    } catch (const Error&) {
        for (std::size_t i = 0; i < written.size(); ++i) {
            files_[i].file->undo();
        }
        throw;
    }
    if (workspace_ == nullptr) {
        return written;
    }
    for (const Entry& entry : files_) {
        workspace_->note_written(entry.file->target());
    }
    for (std::string& notice : notices) {
        workspace_->notices().add(std::move(notice));
    }
    return written;
}

std::vector<std::string> Transaction::commit() {
    std::set<std::string> folders;
    for (const Entry& entry : files_) {
        if (entry.file->replaces()) {
            folders.emplace(folder_of(entry.file->target()));
        }
    }
    std::vector<std::string> written;
    {
        const CommitGuard guard(folders);
        try {
            written = replace_all();
        } catch (const Error&) {
            drop_all();
            throw;
        }
        drop_all();
    }
    if (!output_.empty()) {
        *standard_output_ = std::exchange(output_, {});
    }
    return written;
}

} // namespace formats
