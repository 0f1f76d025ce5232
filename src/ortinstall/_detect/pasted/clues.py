"""Single facts, by the patterns of the tools that print them and of the people who type them."""

import re
from typing import NamedTuple

from ortinstall._detect.survey import HostFacts

WORDS = "the reporter's words"
ERRORS = "the error messages"
PATHS = "the paths in the text"

FLAGS = re.IGNORECASE | re.MULTILINE | re.ASCII
IS = r"(?: ?versions?| ver\.?| 版本)?(?: installed)?(?: is| ?[:=]{1,2}| -)?[ -]?v?"  # between a name and its version
_SHORT = r"\d{1,2}\.\d{1,2}"
_LONG = rf"{_SHORT}(?:\.\d{{1,3}}){{0,2}}(?!\d)"
_DRIVER = r"[3-9]\d\d\.\d{2,3}(?:\.\d{2})?(?!\d)"
_PYTHON = r"(?P<python>3\.(?:[5-9]|[12]\d))(?!\d)"
_LABEL = r"\b(?:os|platform|system)\b[^:\n]{0,40}: ?[^:\n]{0,20}?"
_NOT_A_NEED = r"(?<![\w/-])(?<!for )(?<!built with )(?<!require )(?<!requires )(?<!needs )"  # nor part of a path
_NOT_THE_BANNERS = r"(?:(?!cuda version)|(?<!\d{3}\.\d\d\s)(?<!\d\.\d{3}\s)(?<!\d\d\d\.\d\d\.\d\d\s))"
_AVAILABLE = r"(?:Available (?:ORT )?providers:|This ORT build has)\s[\['{]{0,2}"
_LANGUAGE = r"(?:(?<!visual )c ?\+ ?\+|c#|csharp|java|node\.?js|rust|golang)"
_OUT_OF_REACH = r"(?:android|ios|mobile|web|react.native)\b"
_NOT = r"(?:\bnot|cannot|n'?t|\bnever|unable to|\bfail\w{0,3} to)"
_FEW = r"(?:\w{1,24} ){0,5}"  # words
_GPU = r"(?:i?gpu|cuda|graphics|[rg]tx|rx|radeon)"
_ON_THE_CPU = r"(?:on|in|with|using) (?:the )?cpu"
_UNLIKE = r"n[o']t (?:the same|match|equal|(?:\w{1,8} ){0,2}correct)"
_ODD = rf"(?:differ|wrong|abnormal|incorrect|inconsistent|mismatch|garb[al]|black|blurry|corrupt|drop|{_UNLIKE})"
_ANSWER = r"(?:result|output|prediction|embedding|accuracy|image|score|value|detection|face)"
_ODD_ANSWER = rf"\b{_ODD}\w{{0,4}} (?:\w{{1,12}} ){{0,2}}{_ANSWER}|\b{_ANSWER}s? {_FEW}{_ODD}|\bnans?\b|不一致"
_IN_THE_TITLE = r"\A.{0,100}?"
_OTHER_MODEL = r"\b(?:(?:an)?other|different) (?:\w{1,20} )?mod[eu]le?s?"
_WORKS = r"(?<!not )(?<!n't )\b(?:works? (?:normally|fine|well)|(?:are|is|runs?) (?:fine|well)|good|success\w{0,5})"
_PROVIDER = "cuda|tensorrt|rocm|migraphx|openvino|dml|directml|coreml|webgpu|qnn"


class Clue(NamedTuple):
    """Each named group of the pattern is a fact, and so is each `key=value` of `implies`."""

    source: str
    pattern: str
    implies: str = ""


# The most trusted first. Where a program ran counts for more than what its user calls the machine, which may only be
# the host of a container. Every repeat is bounded, so that no text can make a search slow.
_CLUES = (
    # The system
    Clue("Python's platform", rf"\bLinux-\S{{1,80}}-with-glibc(?P<glibc>{_SHORT})", "os=linux"),
    Clue("Python's platform", r"\bWindows-\d{1,2}-\d", "os=windows"),
    Clue("Python's platform", rf"\bmacOS-(?P<macos>{_SHORT})", "os=macos"),
    Clue("Python's version", r"\[MSC v\.\d{4} 64 bit \(ARM", "os=windows arch=aarch64"),
    Clue("Python's version", r"\[MSC v\.\d{4} 64 bit \(AMD", "os=windows arch=x86_64"),
    Clue("Python's version", r"\[GCC \d|\] on linux\b", "os=linux"),
    Clue("Python's version", r"\] on darwin\b", "os=macos"),
    Clue(ERRORS, r"LoadLibrary failed|DLL load failed|\[WinError |onnxruntime_providers_\w{1,20}\.dll", "os=windows"),
    Clue(ERRORS, r"open shared object|/onnxruntime_src/|libonnxruntime\w{0,30}\.so|/sys/class/", "os=linux"),
    Clue(PATHS, r"\\(?:site-packages|python\.exe)", "os=windows"),
    Clue(PATHS, r"\.dylib\b|-darwin\.so|/opt/homebrew/|(?<![:\w])/Users/\S{1,200}/site-packages", "os=macos"),
    Clue(PATHS, r"/(?:usr|home|opt|root|app)/\S{1,200}/(?:site|dist)-packages", "os=linux"),
    Clue("nvidia-smi", r"NVIDIA-SMI \d{3}\.\d{2,3}\.\d\d Driver Version: \d{3}\.\d\d ", "os=linux wsl=yes"),
    Clue("nvidia-smi", r"\bPersistence-M\b", "os=linux"),
    Clue("nvidia-smi", r"\b(?:WDDM|Driver-Model)\b", "os=windows"),
    Clue("rocminfo", r"ROCk module (?:version \S{1,12} )?is loaded|HSA System Attributes", "os=linux"),
    Clue(WORDS, r"\bWSL ?2?\b", "wsl=yes"),
    Clue(WORDS, r"\b(?:in|on|under|inside|using|with) WSL ?2?\b", "os=linux"),
    Clue(WORDS, rf"{_LABEL}\b(?:windows|win ?(?:1[01]|32|64)\b|nt\b)", "os=windows"),
    Clue(WORDS, r"^- \[x\] windows", "os=windows"),
    Clue(WORDS, rf"{_LABEL}\b(?:mac|darwin|osx)", "os=macos"),
    Clue(WORDS, r"\b(?:ubuntu|linux mint|pop!_os)", "distro=ubuntu"),
    Clue(WORDS, r"\bdebian\b", "distro=debian"),
    Clue(WORDS, r"\bfedora\b", "distro=fedora"),
    Clue(WORDS, r"\b(?:centos|rhel|rocky ?(?:linux|\d)|alma ?linux|red hat enterprise)", "distro=rhel"),
    Clue(WORDS, r"\b(?:arch ?linux|manjaro|endeavouros|cachyos)", "distro=arch"),
    Clue(WORDS, r"\b(?:opensuse|sles)\b", "distro=suse"),
    Clue(WORDS, r"\balpine(?: linux|[ :]\d)|python:[\d.]{1,8}-alpine", "os=linux distro=alpine musl=1"),
    Clue(PATHS, r"/musllinux-index", "os=linux musl=1"),
    Clue(WORDS, rf"{_LABEL}\b(?:linux|ubuntu|debian|posix)", "os=linux"),
    Clue(WORDS, r"\bwin(?:dows)? ?(?:1[01]|7|server)\b|\bon windows\b", "os=windows"),
    Clue(WORDS, r"\b(?:mac ?os|macbook|mac (?:mini|studio)|apple (?:silicon|m\d))", "os=macos"),
    Clue(WORDS, r"\b(?:linux|ubuntu|debian|fedora|centos|colab|kaggle)", "os=linux"),
    Clue(PATHS, r"\b[A-Z]:\\\w|\w\.dll\b", "os=windows"),
    Clue(WORDS, r"DmlExecution|onnxruntime.directml|providers?:? (?:dml|directml)\b", "os=windows"),
    Clue(WORDS, rf"\b(?:glibc[ -]|GNU libc\) |GLIBC [\w.+-]{{1,30}}\) )(?P<glibc>{_SHORT})"),
    Clue(WORDS, rf"(?:\bmac ?os{IS}|^OS Version: )(?P<macos>{_SHORT})"),
    Clue("Python's platform", r"-(?:aarch64|arm64)-(?:with|arm)|Architecture: (?:arm64|aarch64)", "arch=aarch64"),
    Clue("Python's platform", r"-x86_64-(?:with|i386)|Architecture: (?:x64|x86_64)", "arch=x86_64"),
    Clue(ERRORS, r"have 'x86_64', need 'arm64", "arch=aarch64"),
    Clue(WORDS, r"\bx86[_-]64\b|\bamd64\b|\bintel(?:[ -]based)? i?mac(?:book)?\b", "arch=x86_64"),
    Clue(WORDS, r"aarch64|\barm64\b|\bapple (?:silicon|m\d)|\bm[1-5] (?:mac|pro|max)|raspberry pi", "arch=aarch64"),
    Clue(WORDS, r"\bdocker(?:[ -]compose|file| run| container| image| desktop)|\bin docker\b", "container=yes"),
    Clue("nv_tegra_release", r"R(?P<jetson>\d\d \(release\), REVISION: \d(?:\.\d)?)"),
    Clue(WORDS, rf"\bL4T(?:_VERSION)?{IS}r?(?P<jetson>[34]\d\.\d(?:\.\d)?)"),
    Clue(WORDS, rf"\bjetpack(?:_VERSION)?{IS}(?P<jetpack>\d(?:\.\d)?)"),
    # Python
    Clue("Python's version", rf"(?<![\d.]){_PYTHON}\.\d{{1,2}} (?:\((?:main|tags|default|v3)|packaged by)"),
    Clue(PATHS, rf"(?:lib(?:64)?/python|PythonSoftwareFoundation\.Python\.){_PYTHON}[/_]"),
    Clue(PATHS, r"(?:\\Python|\.cpython-)(?P<python>3(?:[6-9]|[12]\d))[\\-]"),
    Clue(WORDS, rf"(?<!requires-)(?<!requires )\b(?:c?python3?|py){IS}{_PYTHON}"),
    Clue(PATHS, r"-(?:cp|py)(?P<python>3(?:[6-9]|[12]\d))(?:-cp|h\w{7}_)"),
    # The program
    Clue(WORDS, r"ONNX Runtime API: (?:C|Java|WinML|Obj)|Microsoft\.ML\.OnnxRuntime|\bOrt::", "launcher=native"),
    Clue(
        ERRORS,
        r"\b(?:ai|com\.microsoft)\.onnxruntime|onnxruntime[-_](?:node|go)\b|\bnuget\b|target/release/|-x64.native\b",
        "launcher=native",
    ),
    Clue(WORDS, rf"\b{_LANGUAGE} (?:program|app|service|project|api)", "launcher=native"),
    Clue(WORDS, r"\bcargo(?: build| run|\.toml)|\bawait ort\.|onnxruntime[-_]web\b(?!gpu)", "launcher=native"),
    Clue(ERRORS, r"\bpyimod\d\d_|\[PYI-\d|[\\/]_MEI\w{4}|(?:by|with|after|using) pyinstaller", "launcher=frozen"),
    Clue(PATHS, r"\bpython_embeded\\|Embedded Python: true", "launcher=portable"),
    Clue(WORDS, r"\buv (?:add|init|run|sync|venv)\b", "launcher=uv"),
    Clue(WORDS, r"\bpython(?! version:$)|\bpip3? |\.py\b|\bimport (?:onnx|torch)|\bconda\b|ComfyUI", "launcher=python"),
    Clue(ERRORS, r"UserWarning|Traceback \(most|ImportError|pybind|-packages\b|Applied providers", "launcher=python"),
    # With no sign of Python, a passing word is enough.
    Clue(
        WORDS,
        rf"\b{_LANGUAGE}(?!\w)|(?<!\w)\.NET\b|\b(?:c[ -]api|dotnet|unity|npm|electron|maven|cargo)\b",
        "launcher=native",
    ),
    Clue(WORDS, r"(?:\w\.\w{1,40} = \w{1,40}|\(\)\??); ?(?:$|,|//)", "launcher=native"),  # a statement
    Clue(ERRORS, r"(?<!::)OnnxRuntimeException|\b_?Ort(?:Exception|Api)|AppendExecution|\.cs:line", "launcher=native"),
    # Python words these errors otherwise.
    Clue(ERRORS, r"\[ErrorCode:|provider is not enabled in this build", "launcher=native"),
    Clue(WORDS, rf"(?:Platform: |\A\[|onnxruntime[-_]){_OUT_OF_REACH}|\bon (?:android|ios)\b", "out_of_reach=yes"),
    # The symptom. A program that is slow because its GPU is idle has a fault in its setup, unless it loses to the CPU.
    Clue(WORDS, rf"\bslower {_FEW}than {_FEW}cpu", "symptom=cost"),
    Clue(WORDS, rf"{_IN_THE_TITLE}(?:{_ODD_ANSWER})", "symptom=answers"),
    Clue(WORDS, rf"\bmodel {_FEW}{_NOT} (?:work|load)", "symptom=unknown"),
    Clue(WORDS, rf"{_NOT} {_FEW}(?:us|utiliz|run|work|detect|recogni|sure)\w{{0,5}} {_FEW}{_GPU}", "symptom=idle"),
    Clue(WORDS, rf"\b{_GPU} {_FEW}{_NOT} {_FEW}(?:us|util|runn|work|detect|recogni)", "symptom=idle"),
    Clue(WORDS, rf"\b{_GPU} {_FEW}(?:idl|unused|0 ?%)|(?:无法|不能|没有?)[使调]?用", "symptom=idle"),
    Clue(WORDS, rf"\bcpu (?:instead|only|and not|rather)|\b(?:only|still|always) {_FEW}cpu", "symptom=idle"),
    Clue(WORDS, rf"\b(?:runs?|running) (?:only )?{_ON_THE_CPU}(?! and| but|,)", "symptom=idle"),
    Clue(WORDS, rf"\b(?:is|was|are) (?:done|executed|processed|loaded) {_ON_THE_CPU}(?! and| but)", "symptom=idle"),
    Clue(WORDS, rf"\bhow {_FEW}(?:use|enable|activate) (?:the |my |a )?{_GPU}", "symptom=idle"),
    Clue(WORDS, r"\b(?:crash|segfault|segmentation fault)", "symptom=crash"),
    Clue(WORDS, r"\b(?:hangs?\b|hanging|(?:gets?|is|it) stuck|freez|deadlock)|卡[住死]", "symptom=hang"),
    # A program that fails cannot be tuned, whatever else is said of its speed.
    Clue(
        WORDS, r"Traceback \(most recent|\bg[eo]t(?:ting)? (?:(?:the|this|an|following) ){1,3}error", "symptom=unknown"
    ),
    Clue(
        WORDS,
        rf"\b(?:memory|v?ram|cpu) {_FEW}(?:usage|full|keeps|grow|incr|consum|leak)|[显内]存.{{0,6}}(?:增|泄)",
        "symptom=cost",
    ),
    Clue(
        WORDS,
        r"\b(?:slow(?:\w{0,2}|ness|down)\b|faster|latency|speed|fps\b|(?<!impact on )performance)|慢|耗时|速度",
        "symptom=cost",
    ),
    Clue(
        WORDS, rf"\b(?:inference|execution|running|long) time|\btakes? {_FEW}(?:minutes|seconds|long)", "symptom=cost"
    ),
    Clue(WORDS, _ODD_ANSWER, "symptom=answers"),
    Clue(WORDS, rf"{_NOT} install(?!ed| and )|\binstall\w{{0,5}} fail", "symptom=install"),
    Clue(WORDS, r"onnx|ExecutionProvider|\b(?:gpu|cuda|rocm|directml)\b|error|fail|fault", "symptom=unknown"),
    Clue(ERRORS, r"Applied providers: \['(?!CPU)|Exception during initialization|Non-zero status", "has_loaded=yes"),
    Clue(ERRORS, r"nodes were not assigned|Load model from|_sess\.run|OrtException| was false\.", "has_loaded=yes"),
    Clue(ERRORS, r"(?:ONNXRuntimeError\] : \d{1,2} : |\[ErrorCode:)(?:INVALID|NOT_?IMPL)", "has_loaded=yes"),
    Clue(WORDS, rf"{_OTHER_MODEL} [^.\n]{{0,30}}{_WORKS}|{_WORKS} {_FEW}{_OTHER_MODEL}", "has_loaded=yes"),
    Clue(
        WORDS,
        rf"^(?!.{{0,200}}(?:torch|tensorflow)).{{0,200}}{_WORKS} (?:on|with) (?:the |cpu/)?{_GPU}",
        "has_loaded=yes",
    ),
    Clue(WORDS, r"\b(?:onnxruntime|ort)\.__version__\)?(?: \w{2,8}|:| =)?\s'?(?P<imported>1\.\d\d?\.\d)"),
    # The driver and the toolkits. The CUDA version beside a driver's is the newest that it runs, and no toolkit.
    Clue("nvidia-smi", rf"(?:Driver|KMD) Version ?: (?P<nvidia_driver>{_DRIVER})"),
    Clue("nvidia-smi", rf"Version ?: {_DRIVER}\sCUDA (?:UMD )?Version ?: (?P<nvidia_driver_cuda>{_SHORT})"),
    Clue("nvidia-smi", rf"^(?:NVIDIA|Tesla|Quadro|GeForce) [\w -]{{2,40}}, (?P<nvidia_driver>{_DRIVER})"),
    Clue(WORDS, rf"\b(?:drivers?|驱动|Kernel Module)\b[^\d\n.]{{0,24}}(?P<nvidia_driver>{_DRIVER})"),
    Clue(WORDS, rf"(?P<nvidia_driver>{_DRIVER}) (?:\w{{1,8}} ){{0,2}}driver"),
    Clue(WORDS, rf"\bdriver{IS}(?P<nvidia_driver>[4-6]\d[05])(?![\d.]\d)\b"),
    Clue(WORDS, r"\bdriver[^\d\n]{0,24}(?P<nvidia_driver>[23]\d\.\d{1,2}\.1[4-6]\.\d{4})\b"),
    Clue("nvcc", rf"Cuda compilation tools, release (?P<cuda>{_SHORT})"),
    Clue("collect_env", rf"CUDA runtime version: (?P<cuda>{_SHORT})"),
    Clue(WORDS, rf"{_NOT_A_NEED}{_NOT_THE_BANNERS}cuda(?:[ -]?toolkit)?{IS}(?P<cuda>1\d\.\d)\b"),
    Clue(WORDS, rf"{_NOT_A_NEED}cudnn{IS}(?P<cudnn>[7-9](?:\.\d{{1,2}}){{0,2}})(?![\d_])"),
    Clue("hipconfig", rf"\bHIP (?:runtime )?version ?: (?P<hip>{_SHORT})"),
    Clue(PATHS, rf"/opt/rocm-(?P<rocm>{_LONG})"),
    Clue(WORDS, rf"(?<![\w/+-])rocm{IS}(?:rocm )?(?P<rocm>{_LONG})"),
    Clue(WORDS, r"\brocm\b|ROCMExecutionProvider|migraphx", "some_rocm=yes"),
    Clue(WORDS, r"\bHSA_OVERRIDE_GFX_VERSION[=:] ?'?(?P<override>\d{1,2}\.\d\.\d{1,2})"),
    # torch's own libraries
    Clue(
        WORDS,
        r"torch|ComfyUI|web.?ui|stable.?diffusion|diffusers|\b(?:a|auto\w{0,5})1111|ultralytics",
        "some_torch=yes",
    ),
    Clue("collect_env", rf"CUDA used to build PyTorch: (?P<torch_cuda>{_SHORT})"),
    Clue("conda list", rf"pytorch \S{{1,20}} py[\d.]{{1,5}}_cuda(?P<torch_cuda>{_SHORT})_cudnn(?P<torch_cudnn>\d)"),
    Clue("Ultralytics' checks", rf"torch-[\d.]{{3,8}} CUDA:\d \((?s:.){{1,800}}?^CUDA (?P<torch_cuda>{_SHORT})$"),
    Clue(WORDS, r"torch\b[^\n.]{0,30}\d\.\d[\w .]{0,20} (?:for|with) CUDA (?P<torch_cuda>1\d\.\d)\b"),
    # The onnxruntime that ran, and the provider that was wanted of it
    Clue(WORDS, r"ONNX Runtime Installation: Built from Source", "self_built=yes"),
    Clue("print_debug_info", r"CUDA version used in build: (?P<build_cuda>\d\d)\."),
    Clue(ERRORS, r"Require cuDNN (?P<build_cudnn>\d)\. and CUDA (?P<build_cuda>\d\d)"),
    Clue(ERRORS, r"providers_cuda\.[^\n]{0,60}(?:cublas(?:Lt)?|cudart)(?:\.so\.|64_)(?P<build_cuda>1\d)"),
    Clue(ERRORS, r"providers_cuda\.[^\n]{0,60}cudnn\w{0,12}(?:\.so\.|64_)(?P<build_cudnn>\d)"),
    Clue(ERRORS, rf"Specified provider '(?P<wanted>{_PROVIDER})Execution"),
    Clue(ERRORS, rf"(?:onnxruntime_providers_|Failed to create )(?P<loaded>{_PROVIDER})(?:\.|Execution)"),
    Clue(ERRORS, r"CUDA_PATH is set but|\bCU(?:DA|DNN|BLAS) failure \d", "loaded=cuda"),
    Clue(ERRORS, r"Status Message: CU(?:DA|DNN|BLAS) error", "loaded=cuda"),
    Clue(ERRORS, r"\\providers\\dml\\", "loaded=directml"),
    Clue(ERRORS, rf"(?:{_AVAILABLE}|Applied providers: \[')(?P<loaded>{_PROVIDER})Execution"),
    Clue(ERRORS, rf"\(choose from '?(?P<loaded>{_PROVIDER})\b.{{0,40}}\bcpu"),
    Clue(ERRORS, rf"{_AVAILABLE}(?:AzureExecutionProvider'?, '?)?CPUExecutionProvider(?!'?, '?\w)", "loaded=cpu"),
    Clue(ERRORS, r"\['AzureExecutionProvider', 'CPUExecutionProvider'\]", "loaded=cpu"),
    Clue(WORDS, rf"\bexecution[ -]providers?:? (?P<wanted>{_PROVIDER})\b"),
    Clue(ERRORS, rf"AppendExecutionProvider_(?P<wanted>{_PROVIDER})\b"),
    Clue(WORDS, r"\bonnxruntime[-_]gpu\b", "mentioned=cuda"),
    Clue(WORDS, rf"\bonnxruntime[-_](?P<mentioned>{_PROVIDER})\b"),
    Clue(ERRORS, r"\b(?:lib)?cu(?:dnn|blas|dart)\w{0,20}\.(?:so|dll)|\bpreload_dlls", "mentioned=cuda"),
    Clue(WORDS, rf"\b(?P<mentioned>{_PROVIDER}) ?(?:Execution ?Provider|EP\b)"),
    Clue(WORDS, rf"\b(?:fail|error|crash)\w{{0,3}} {_FEW}(?:on|with|using) (?P<mentioned>{_PROVIDER})\b"),
    Clue(WORDS, rf"{_IN_THE_TITLE}\b(?P<mentioned>directml|coreml|openvino|qnn)\b"),
)


def read_clues(text: str) -> HostFacts:
    """The first value of each fact. Keys that `Host` lacks are steps towards those that it has."""
    found = HostFacts()
    for clue in _CLUES:
        if match := re.search(clue.pattern, text, FLAGS):
            implied = dict(fact.split("=") for fact in clue.implies.split())
            for key, value in {**implied, **match.groupdict()}.items():
                if key not in found.facts:
                    found.state(key, value, clue.source)
    return found
