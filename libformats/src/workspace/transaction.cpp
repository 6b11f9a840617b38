#include "workspace/transaction.hpp"

#include <formats/finding.hpp>

#include <utility>

namespace formats {

Transaction::~Transaction() {
    // Last first, so that a folder is empty by the time the file that made it goes.
    while (!files_.empty()) {
        files_.pop_back();
    }
}

void Transaction::add(std::unique_ptr<PendingFile> file) {
    if (!targets_.insert(file->target()).second) {
        throw Error({.file = file->path()}, "two outputs would have this name, so nothing was written");
    }
    files_.push_back(std::move(file));
}

void Transaction::write(const std::string& path, const std::function<void(Sink&)>& produce) {
    if (path == "-" && standard_output_ != nullptr) {
        Sink held;
        produce(held);
        output_ += held.take();
    } else {
        add(std::make_unique<PendingFile>(path, produce));
    }
}

void Transaction::write(const std::string& path, std::string_view bytes) {
    write(path, [&](Sink& out) { out.write(bytes); });
}

void Transaction::absorb(Transaction& other) {
    for (std::unique_ptr<PendingFile>& file : other.files_) {
        add(std::move(file));
    }
    other.files_.clear();
    output_ += std::exchange(other.output_, {});
}

std::vector<std::string> Transaction::commit() {
    for (std::size_t i = 0; i + 1 < files_.size(); ++i) {
        files_[i]->keep_backup();
    }
    std::vector<std::string> written;
    try {
        for (const auto& file : files_) {
            file->commit();
            written.push_back(file->path());
        }
    } catch (const Error&) {
        for (std::size_t i = 0; i < written.size(); ++i) {
            files_[i]->undo();
        }
        throw;
    }
    files_.clear();
    targets_.clear();
    if (!output_.empty()) {
        standard_output_->write(std::exchange(output_, {}));
    }
    return written;
}

} // namespace formats
