// Writes the folder of `isovp rtl`, or writes it again without losing what the user has changed there.
#pragma once

#include "platform/host/outputs.h"
#include "platform/rtl/folder_manifest.h"
#include "platform/rtl/reference_files.h"
#include "platform/rtl/replay_recorder.h"

namespace isovp {

class RtlFolderWriter {
public:
    /// No file changes until `outputs` is committed, and this must live until then. Throws InputError if the
    /// user has changed settings or an image that this design needs in another form.
    RtlFolderWriter(std::string folder, Outputs& outputs, const CoprocessorConfig& config,
                    const RomImage& rom);
    RtlFolderWriter(const RtlFolderWriter&) = delete;
    RtlFolderWriter& operator=(const RtlFolderWriter&) = delete;

    /// It must follow the run that the test bench is to replay. Null if the user's recording is kept.
    ReplayRecorder* recorder() { return recorder_ ? &*recorder_ : nullptr; }

    const std::vector<std::string>& written() const { return written_; }
    const std::vector<std::string>& kept() const { return kept_; }

    /// Lines that tell the user what has become of the files that were there.
    std::string notes() const;

private:
    enum class State {
        replaceable,  ///< missing, or as isovp writes or wrote it
        changed,
        unknown,  ///< the manifest has no digest to tell by
    };

    std::string path_of(const std::string& name) const { return folder_ + "/" + name; }
    State state_of(const std::string& name, std::string_view new_text) const;

    OutputFile& open(const std::string& name);
    void write_source(const std::string& name, const std::string& text);
    void write_design_data(const std::string& name, const std::string& text);
    void open_recording();
    void save_copy(const std::string& name);
    void write_manifest();

    std::string folder_;
    Outputs& outputs_;
    std::optional<FolderManifest> earlier_;
    FolderManifest manifest_;
    std::optional<ReplayRecorder> recorder_;
    std::vector<std::string> written_;
    std::vector<std::string> kept_;
    std::vector<std::string> saved_;  ///< the copies' names
};

}  // namespace isovp
