// Writes the folder of `isovp rtl`, or writes it again without losing what the user has changed there.
#pragma once

#include "platform/host/outputs.h"
#include "platform/rtl/folder_contents.h"
#include "platform/rtl/folder_manifest.h"
#include "platform/rtl/replay_recorder.h"

namespace isovp {

inline const std::string folder_readme_name = "README.md";

class RtlFolderWriter {
public:
    /// No file changes until `outputs` is committed, and this must live until then. Throws InputError if the
    /// user has changed settings or an image that this design needs in another form.
    RtlFolderWriter(std::string folder, Outputs& outputs, const ExportedDesign& design);
    RtlFolderWriter(const RtlFolderWriter&) = delete;
    RtlFolderWriter& operator=(const RtlFolderWriter&) = delete;

    /// It must follow the run that the test bench is to replay. Null if the user's recording is kept.
    ReplayRecorder* recorder() { return recorder_ ? &*recorder_ : nullptr; }

    /// Whether the folder stays with the modules of an earlier release, since the user has changed some.
    bool keeps_earlier_modules() const { return manifest_.format != current_folder_format; }

    /// A file that the user may edit, and then keeps.
    void write_source(const std::string& name, const std::string& text);

    const std::vector<std::string>& written() const { return written_; }
    const std::vector<std::string>& kept() const { return kept_; }

    /// After the last file. It adds the manifest to the outputs.
    void close();

    /// Lines that tell the user what has become of the files that were there.
    std::string notes() const;

private:
    enum class State {
        replaceable,  ///< missing, or as isovp writes or wrote it
        changed,
        unknown,  ///< the manifest has no digest to tell by
    };

    std::string path_of(const std::string& name) const { return folder_ + "/" + name; }
    State state_of(const std::string& name, std::optional<std::string_view> new_text = {}) const;

    OutputFile& open(const std::string& name);
    void choose_format();
    void find_leftovers(const FolderContents& contents);
    std::string source_list(const FolderContents& contents) const;
    void write_design_data(const std::string& name, const std::string& text);
    void open_recording();
    void save_copy(const std::string& name);
    void finish();

    std::string folder_;
    Outputs& outputs_;
    std::optional<FolderManifest> earlier_;
    FolderManifest manifest_;
    std::optional<ReplayRecorder> recorder_;
    std::vector<std::string> written_;
    std::vector<std::string> kept_;
    std::vector<std::string> leftovers_;  ///< isovp wrote them earlier, and this design has no use for them
    std::vector<std::string> saved_;      ///< the copies' names
};

}  // namespace isovp
