# Kinds of error that `ortinstall doctor --log` explains, likeliest cause first. docs/matrix-keys.md has the format.
schema: 2

x-not-found: &not-found
- "{name}: cannot open shared object file"
- "{name}: 无法打开共享对象文件"
- "{name}: 無法開啟共用目的檔"
- "{name}: 共有オブジェクトファイルを開けません"
- "{name}: невозможно открыть разделяемый"
- "{name}: Kann die Shared-Object-Datei nicht"
- "{name}: Ne peut ouvrir le fichier d'objet partagé"
- "{name}: no se puede abrir el"
- "{name}: não é possível abrir arquivo compartilhado"
- "{name}: impossibile aprire il file oggetto condiviso"
- "{name}: No such file or directory"
- "{name} is in your library path"
- "{name} => not found"
- "Error loading shared library {name}"
- "Library not loaded: @{name}"
- "Library not loaded: {name}"
- "which depends on {name}"
- "Could not locate {name}"
- "{name}. Error code 126"
- "{name} could not be found"
- "Could not load dynamic library {name}"
- "Could not find module {name}"
- "Unable to load DLL {name}"
- "Unable to load shared library {name}"
- "Unable to load any of { {name}"
- "{name} is not found or cannot be loaded"
- "{name} was not found"
- "{name} is missing"
- "{name} not found"
- "{name} cannot be found"
- "Could not find {name}"
- "Cannot find {name}"
- "Unable to find {name}"
- "Failed to open library {name}"
- "Failed to load dependent {name}"
- "找不到 {name}"
# The harmless probes of TensorFlow and torchvision, and a library that was found but is the wrong one.
x-not-missing: &not-missing [dso_loader, image Python extension, "version `", undefined symbol, ld-linux]
x-of-tensorrt: &of-tensorrt [providers_tensorrt, create TensorrtExecutionProvider, TensorRT-ExecutionProvider.html,
                             TensorRT libraries, nvinfer, TryGetProviderInfo_TensorRT]
x-cuda-took-over: &cuda-took-over ["Falling back to ['CUDAExecutionProvider'",
                                   "Applied providers: ['CUDAExecutionProvider'"]

signatures:

# Installation

- name: locked-file
  kind: package-conflict
  phrases:
  - "[WinError 5]"
  - "[WinError 32]"
  - (os error 5)
  - (os error 32)
  - "Access is denied: '"
  - being used by another process
  near: [site-packages, onnxruntime, Could not install packages, failed to remove]
  message: The installer could not replace a file, usually because a running program has it loaded.
  fix: Close every Python that uses this environment, then install that package again with `--force-reinstall`.
  evidence: {kind: report, source: "dudarenok-maker/Castwright#2192"}

- name: cannot-write
  kind: package-conflict
  phrases:
  - "Could not install packages due to an OSError: [Errno 13]"
  - "Could not install packages due to an OSError: [Errno 28]"
  - "Could not install packages due to an OSError: [Errno 30]"
  - externally-managed-environment
  - uninstall-no-record-file
  - RECORD file not found
  message: The installer could not write, for lack of permission or space, and may have left a package half written.
  fix: Free space (also in TMPDIR) or use an environment of your own, then install again.
  evidence: {kind: report, source: "inferred from the usual messages of pip"}

- name: certificate
  kind: index
  phrases:
  - certificate verify failed
  - invalid peer certificate
  - CondaSSLError
  - CERTIFICATE_VERIFY_FAILED
  - problem confirming the ssl certificate
  message: The index's certificate is not trusted, as happens behind a proxy that inspects HTTPS.
  fix: Point PIP_CERT (pip) or SSL_CERT_FILE (uv) at your organisation's certificate bundle.
  evidence: {kind: report, source: "pytorch/pytorch#33292"}

- name: no-ssl
  kind: index
  phrases: [ssl module in Python is not available, SSL module is not available]
  message: This Python has no working ssl module, so pip cannot reach any index.
  fix: Activate the conda environment first, or install a Python that was built with OpenSSL.
  evidence: {kind: report, source: "pytorch/pytorch#35880"}

- name: proxy
  kind: index
  phrases: [ProxyError(, Proxy Authentication Required, Tunnel connection failed, unsuccessful tunnel, tunnel error]
  message: The proxy refused the connection or could not be reached.
  fix: Check HTTPS_PROXY, NO_PROXY and `pip config list`.
  evidence: {kind: report, source: "inferred from the usual messages of pip and uv"}

- name: login
  kind: index
  phrases:
  - User for aiinfra.pkgs.visualstudio.com
  - Credentials not correct for
  - lack of valid authentication credentials
  - HTTP error 401 while getting
  - (401 Unauthorized)
  - "401 Client Error: Unauthorized for url: https://aiinfra"
  - "401 Client Error: Unauthorized for url: https://pkgs"
  - Authorization error accessing
  - "401 Error, Credentials"
  message: The index asked for a login. Microsoft's feeds do so for anything that they do not hold, even pip itself.
  fix: Ask the feed for onnxruntime alone, with `--no-deps`, and leave it out of pip's options for all else.
  evidence: {kind: report, source: "microsoft/onnxruntime#26568"}

- name: login-prompt
  kind: index
  phrases: ["User for {name}"]
  about: ["*.com", "*.org", "*.net", "*.io", "*.dev", "*.ai", "*.cn"]
  explained_by: [index]
  message: pip asked for a login to {name}. Microsoft's feeds do so for anything that they do not hold.
  fix: Ask that index only for its own packages, with `--no-deps`, and leave it out of pip's options for all else.
  evidence: {kind: report, source: "microsoft/onnxruntime#26568"}

- name: refused
  kind: index
  phrases: [Client Error, Server Error, 401 Unauthorized, 403 Forbidden, HTTP error 40, HTTP error 50, HTTP status 40,
            too many 50]
  near: [/simple, .whl, _packaging/, repo.radeon.com, download.pytorch.org]
  within: 200
  explained_by: [index]
  message: The index refused a request, or does not hold that file.
  fix: Check the index's address and your login. `ortinstall resolve` prints the address of each build.
  evidence: {kind: report, source: "nanoporetech/taiyaki#54"}

- name: first-index
  kind: index
  phrases: [but not at the requested version, will only consider versions that are published on the first index]
  message: uv found the package on one index and looked no further, but that index lacks the version.
  fix: Run `ortinstall export --format uv` for a project file that ties each package to its own index.
  evidence: {kind: docs, source: "the hint that uv prints"}

- name: hash
  kind: index
  phrases:
  - do not match the hashes from the requirements file
  - Hash mismatch for
  - Hash for onnxruntime
  - has inconsistent version
  - has inconsistent name
  message: A download has the wrong hash. It was cut short, or another index served another build of the same name.
  fix: Clear the cache (`pip cache purge`, `uv cache clean`), and check that the hash is from the index in use.
  evidence: {kind: report, source: "inferred from the usual messages of pip and uv"}

- name: network
  kind: index
  phrases:
  - after connection broken by
  - "ReadTimeoutError: HTTPSConnectionPool"
  - Could not fetch URL
  - "Failed to fetch: `http"
  - Failed to download distribution due to network timeout
  - error sending request for url
  - "ERROR: HTTP error"
  - "ProtocolError: ('Connection broken"
  - incomplete-download
  - CondaHTTPError
  - ".whl is invalid"
  - Connection timed out while downloading
  - Failed to download `
  - Request failed after
  - All attempts to connect to
  - not a trusted or secure host
  explained_by: [index]
  message: The index could not be reached, or a download broke off.
  fix: Check the network and the index's address, and try again.
  evidence: {kind: report, source: "microsoft/onnxruntime#2821"}

- name: old-mac-flavour
  kind: no-wheel
  phrases: &no-wheel
  - Could not find a version that satisfies the requirement {name}
  - No matching distribution found for {name}
  - Unable to find installation candidates for {name}
  - Because there is no version of {name}
  - "{name} was not found in the package registry"
  - "{name} was not found in the provided package locations"
  - "there are no versions of {name}"
  - "Unable to find candidates for {name}"
  - "No candidate is found for {name}"
  - "No candidates were found for {name}"
  about: [onnxruntime-silicon, onnxruntime_silicon, onnxruntime-coreml, onnxruntime_coreml]
  explained_by: [index]
  message: "{name} has wheels for few Pythons, and is no longer needed: the plain onnxruntime for macOS has CoreML."
  fix: Take it out of the program's requirements, and run `python -m pip install onnxruntime`.
  mended_by: other-build
  evidence: {kind: docs, source: "the maintainer of cansik/onnxruntime-silicon, in #20 and #21"}

- name: no-wheel
  kind: no-wheel
  phrases: *no-wheel
  explained_by: [index]
  message: The index has no wheel of {name} in that version for this Python, platform and libc.
  fix: &resolve >-
    Use a Python that it has wheels for, or another release. With Alpine's musl or a 32-bit Python there is often none
    at all. For onnxruntime, `ortinstall resolve` names a build that fits, or the smallest change that gives one.
  mended_by: other-build
  evidence: {kind: report, source: "microsoft/onnxruntime#21877 and #2909"}

- name: wrong-wheel
  kind: no-wheel
  phrases:
  - is not a supported wheel on this platform
  - onnxruntime-rocm==inference
  - doesn't have a source distribution or wheel for the current platform
  - no wheels with a matching
  - only has wheels for the following platforms
  - only has wheels with the following
  - requires a different Python
  - does not satisfy Python>=
  - "(from versions:"
  - that require a different python version
  - has no wheels
  - has no usable wheels
  - only has wheels for
  - does not have a source distribution or wheel
  - is incompatible with the current platform
  - is not compatible with the current Python
  - which doesn't match any versions
  - were skipped as your project's environment does not support
  - PackagesNotFoundError
  - ResolvePackageNotFound
  - does not exist (perhaps a typo or a missing channel)
  - nothing provides __glibc
  - nothing provides requested
  unless: [Link requires]  # `pip -v` says so of every old file
  explained_by: [no-wheel, index]
  message: The release has no wheel for this Python or platform.
  fix: *resolve
  mended_by: other-build
  evidence: {kind: report, source: "microsoft/onnxruntime#26351"}

- name: requirements-clash
  kind: package-conflict
  phrases:
  - ResolutionImpossible
  - have conflicting dependencies
  - requirements are unsatisfiable
  - version solving failed
  - UnsatisfiableError
  - Could not solve for environment specs
  - No solution found when resolving
  explained_by: [no-wheel, index]
  message: The requirements ask for versions that exclude each other.
  fix: Pass the same requirements to `ortinstall resolve`, which picks torch and onnxruntime as a pair.
  evidence: {kind: report, source: "lllyasviel/Fooocus#1413"}

# Loading

- name: gutted-package
  kind: package-conflict
  phrases:
  - module 'onnxruntime' has no attribute
  - module onnxruntime has no attribute
  - from 'onnxruntime' (
  - No module named 'onnxruntime.
  - module 'onnxruntime.capi
  unless: [preload_dlls, onnxruntime.training]
  message: &gutted The onnxruntime folder is incomplete or mixed. All flavours share it, so removing one guts the rest.
  fix: &one-flavour >-
    Uninstall every onnxruntime package that `python -m pip list` shows, then install only one. Check too that no file
    or folder of yours, such as its source tree, is named onnxruntime.
  mended_by: reinstall
  evidence: {kind: report, source: "nomadkaraoke/python-audio-separator#17"}

- name: no-preload-dlls
  kind: version-mismatch
  provider: cuda
  phrases:
  - has no attribute 'preload_dlls'
  - cannot import name 'preload_dlls'
  message: The program calls onnxruntime.preload_dlls, which older releases lack.
  fix: Upgrade the installed onnxruntime package to 1.21 or later.
  evidence: {kind: binary, source: "onnxruntime/__init__.py of 1.20.1 and 1.21.0"}

- name: numpy-too-old
  kind: abi
  phrases: [module compiled against API version, but the running NumPy has C-API version]
  message: A module was built for a newer numpy than the installed one.
  fix: Upgrade numpy, within what `ortinstall resolve` allows.
  evidence: {kind: report, source: "microsoft/onnxruntime#11771"}

- name: numpy
  kind: abi
  phrases:
  - compiled using NumPy 1.x cannot be run
  - _ARRAY_API not found
  - numpy.core.multiarray failed to import
  - numpy.dtype size changed
  - No module named 'numpy.core._multiarray_umath'
  - module compiled against ABI version
  - numpy._core.multiarray failed to import
  - numpy.core.umath failed to import
  - numpy.ndarray size changed
  - No module named 'numpy._core
  - import numpy failed
  - Failed to initialize NumPy
  - "RuntimeError: Numpy is not available"
  - modules must be compiled with NumPy
  - downgrade to 'numpy<2'
  explained_by: [abi]
  message: A module was built for another numpy than the installed one. Old onnxruntime releases need numpy 1.
  fix: Run `python -m pip install "numpy<2"`, or upgrade the module that the traceback ends in.
  evidence: {kind: report, source: "hacksider/Deep-Live-Cam#1108"}

- name: executable-stack
  kind: abi
  phrases: ["{name}: cannot enable executable stack"]
  message: "{name} asks for an executable stack, which glibc 2.41 and newer refuse."
  fix: &no-stack Upgrade the package that holds it, or clear the flag with `patchelf --clear-execstack FILE`.
  mended_by: other-build
  evidence: {kind: report, source: "microsoft/onnxruntime#24911"}

- name: executable-stack-unnamed
  kind: abi
  phrases: [enable executable stack]
  explained_by: [abi]
  message: A library asks for an executable stack, which glibc 2.41 and newer refuse.
  fix: *no-stack
  mended_by: other-build
  evidence: {kind: report, source: "microsoft/onnxruntime#24911"}

- name: old-libstdc
  kind: abi
  phrases: [GLIBCXX_3, CXXABI_1]
  near: &lacking [not found, not defined, required by, undefined, 未找到, nicht gefunden, не найден]
  within: 30
  message: The libstdc++ that was loaded is too old, often a conda environment's copy that hides the system's.
  fix: Run `conda install -c conda-forge libstdcxx-ng`, or update the system's libstdc++.
  evidence: {kind: report, source: "ultralytics/ultralytics#21757"}

- name: old-glibc
  kind: abi
  phrases: [GLIBC_2]
  near: *lacking
  within: 30
  message: A library was built for a newer glibc than this system has.
  fix: Install an older release of the package that holds it, or use a newer distribution.
  mended_by: other-build
  evidence: {kind: report, source: "inferred from the usual messages of glibc's loader"}

- name: old-macos
  kind: abi
  phrases: [which is newer than running OS, (which was built for Mac OS X, "Expected in: /usr/lib/libc++"]
  message: A library was built for a newer macOS than this one.
  fix: Install an older release of the package that holds it, or update macOS.
  evidence: {kind: report, source: "inferred from the usual messages of dyld"}

- name: other-python
  kind: abi
  phrases: ["undefined symbol: _Py", "undefined symbol: Py", "Python version mismatch: module was compiled for",
            conflicts with this version of Python]
  message: A module was built for another Python than the one that loaded it.
  fix: Install that package again with this Python, and take other Pythons' folders off PYTHONPATH.
  evidence: {kind: report, source: "ROCm/AMDMIGraphX#745"}

- name: musl
  kind: abi
  phrases: [Error relocating /, Error loading shared library ld-linux]
  message: A library built for glibc was loaded on a musl system such as Alpine.
  fix: Use an image with glibc, such as python:3.12-slim.
  evidence: {kind: report, source: "microsoft/onnxruntime#2909"}

- name: mac-architecture
  kind: abi
  phrases: [but is an incompatible architecture, but wrong architecture]
  message: Python and this library are built for different processors, one for arm64 and the other for x86_64.
  fix: Make the environment again with an arm64 Python, outside Rosetta, and install with `--no-cache-dir`.
  evidence: {kind: report, source: "inferred from the usual messages of dyld"}

- name: architecture
  kind: abi
  phrases:
  - is not a valid Win32 application
  - Win32 应用程序
  - Win32 應用程式
  - Win32 アプリケーションではありません
  - не является приложением Win32
  - keine zulässige Win32-Anwendung
  - pas une application Win32 valide
  - no es una aplicación Win32
  - não é um aplicativo Win32
  - "[WinError 193]"
  - failed with error 193
  - "error code: 193"
  - error code 193
  - "0x8007000B"
  - wrong ELF class
  - (os error 193)
  - "Error 193:"
  - BadImageFormatException
  - invalid ELF header
  - ELF load command
  - Can't load AMD 64-bit
  - Can't load IA 32-bit
  message: A library of another architecture was found first, such as a 32-bit one.
  fix: &which-file Run `ortinstall doctor` to see which file it is, then remove it or install the right one.
  evidence: {kind: report, source: "k2-fsa/sherpa-onnx#878"}

- name: architecture-in-any-language
  kind: abi
  phrases: ["%1"]
  near: [Win32]
  within: 60
  explained_by: [abi]
  message: A DLL of another architecture was found first.
  fix: *which-file
  evidence: {kind: report, source: "k2-fsa/sherpa-onnx#878"}

- name: frozen-runtime
  kind: msvc-runtime
  phrases: ["in <module> ImportError [PYI-", DLL load failed while importing onnxruntime_pybind11_state]
  near: [pyimod02_importers, pyimod03_importers, "[PYI-", _MEI]
  message: >-
    onnxruntime cannot start in this frozen app. Most likely PyInstaller bundled an old Visual C++ runtime
    (msvcp140.dll), from conda or from a package such as PyQt.
  fix: >-
    Update that runtime where the app is built (in conda, vs2015_runtime) and freeze it again. Or replace each
    msvcp140*.dll and vcruntime140*.dll in the bundle with the current one from System32.
  evidence: {kind: report, source: "pyinstaller/pyinstaller#9306; microsoft/onnxruntime#25193"}

- name: msvc-initialisation
  kind: msvc-runtime
  phrases:
  - DLL initialization failed
  - "[WinError 1114]"
  - failed with error 1114
  - "error code: 1114"
  - "Error 1114:"
  - "0x8007045A"
  - 初始化例程失败
  - 初始化例行程序失敗
  - 初期化ルーチンの実行に失敗
  - DLL 초기화 루틴을
  - сбой в программе инициализации библиотеки
  - DLL-Initialisierungsroutine ist fehlgeschlagen
  - routine d'initialisation d'une bibliothèque
  - rutina de inicialización de biblioteca
  - rotina de inicialização da biblioteca
  - routine di inizializzazione della libreria
  - (os error 1114)
  - error code 1114
  - initialization routine fail
  - (msvcp140.dll) in
  - "module name: msvcp140"
  - Visual C++ Redistributable is not installed
  - Visual C++ Redistributable for Visual Studio 2019 not installed
  - install the 2019 Visual C++ runtime
  unless: [providers_cuda]  # onnxruntime itself has started, so its runtime will do
  explained_by: [msvc-runtime]
  message: &old-msvc A DLL failed to start, which usually means that the Visual C++ runtime is old or absent.
  fix: &msvc >-
    Install https://aka.ms/vs/17/release/vc_redist.x64.exe. In a conda environment, update vs2015_runtime too.
    If another package carries an old copy, import onnxruntime before it.
  evidence: {kind: report, source: "microsoft/markitdown#1266; microsoft/onnxruntime#21005"}

# Of the errors that an import can give, only this one has "(DLL)" in its text, in whatever language.
- name: msvc-in-any-language
  kind: msvc-runtime
  phrases: [(DLL)]
  near: [DLL load failed]
  within: 160
  explained_by: [msvc-runtime]
  message: *old-msvc
  fix: *msvc
  evidence: {kind: report, source: "PDFMathTranslate/PDFMathTranslate#633"}

- name: msvc-missing
  kind: msvc-runtime
  phrases: *not-found
  about: ["msvcp*.dll", "vcruntime*.dll", "api-ms-win-crt*.dll"]
  message: "The Visual C++ runtime is missing: {name}."
  fix: *msvc
  evidence: {kind: report, source: "inferred from the usual messages of Windows' loader"}

- name: driver-library
  kind: driver
  provider: cuda
  phrases: *not-found
  about: ["libcuda.so*", "libnvidia-*.so*", nvcuda.dll, nvml.dll]
  unless: *not-missing
  message: "Part of the NVIDIA driver was not found: {name}. No wheel supplies it."
  fix: &driver Install the NVIDIA driver (under WSL, in Windows only). Start a container with `--gpus all`.
  fix_on: &windows-driver
    windows: Install the current NVIDIA driver, and restart.
  evidence: {kind: report, source: "inferred from the usual messages of the loaders"}

- name: cudnn-8-part
  kind: missing-library
  provider: cuda
  phrases: *not-found
  about: ["*cudnn_*_infer*"]
  unless: *not-missing
  message: >-
    The loader found only a part of cuDNN 8, without {name}. Often an older package needs cuDNN 8, while a newer
    torch brings cuDNN 9.
  fix: >-
    Put the folder of a whole cuDNN 8 on the library path. Or, beside a torch with cuDNN 9, upgrade the package that
    asks for it, to "onnxruntime-gpu>=1.19" or (for faster-whisper and whisperX) "ctranslate2>=4.5".
  mended_by: libraries
  evidence: {kind: report, source: "Softcatala/whisper-ctranslate2#115; SYSTRAN/faster-whisper#885"}

- name: ctranslate2-library
  kind: missing-library
  provider: cuda
  phrases: ["{name} is not found or cannot be loaded"]
  about: ["*cublas*.[sd][ol]*"]
  message: >-
    ctranslate2, which runs faster-whisper and whisperX, opens {name} by itself and did not find it. A torch or an
    onnxruntime for another CUDA does not bring it.
  fix: Install the cuBLAS of that CUDA major, and put its folder on the library path.
  mended_by: libraries
  evidence: {kind: report, source: "SYSTRAN/faster-whisper#1276"}

- name: genai-library
  kind: missing-library
  provider: cuda
  phrases: *not-found
  about: ["*cudart*.[sd][ol]*", "*cublas*.[sd][ol]*"]
  near: [Cuda interface not available, onnxruntime-genai-cuda.so, onnxruntime-genai-cuda.dll]
  within: 120
  message: onnxruntime-genai links CUDA by itself, and the loader did not find its {name}.
  fix: Install an onnxruntime-gpu of that same CUDA major with its libraries, and put those on the library path.
  mended_by: libraries
  evidence: {kind: report, source: "a user's log of onnxruntime-genai-cuda 0.13.1 beside CUDA 13"}

- name: cuda-library
  kind: missing-library
  provider: cuda
  phrases: *not-found
  about: ["*cudart*.[sd][ol]*", "*cublas*.[sd][ol]*", "*cudnn*.[sd][ol]*", "*cufft*.[sd][ol]*", "*curand*.[sd][ol]*",
          "*cusparse*.[sd][ol]*", "*cusolver*.[sd][ol]*", "*cupti*.[sd][ol]*", "*nvrtc*.[sd][ol]*",
          "*nvjitlink*.[sd][ol]*", "libnccl.so*"]
  unless: *not-missing
  message: "The loader did not find {name}: not installed, off the library path, or installed in another major version."
  fix: &cuda-libraries >-
    Install the CUDA and cuDNN of the major versions that the build needs, and put their folders on the library path.
    With no NVIDIA GPU, make the program ask for another provider instead. If torch is installed, use its copies instead:
    import it first, with a build for its versions. In Python, `ortinstall doctor` finds the right ones.
  mended_by: libraries
  evidence: {kind: report, source: "microsoft/onnxruntime#21424 and #20745"}

- name: rocm-library
  kind: missing-library
  provider: rocm
  phrases: *not-found
  about: ["libamd*.so*", "libhip*.so*", "libhsa*.so*", "libroc*.so*", "librccl.so*", "libmiopen.so*",
          "libmigraphx*.so*"]
  unless: *not-missing
  message: "The loader did not find {name}: part of ROCm is missing, or the build is for another ROCm release."
  fix: &rocm-libraries >-
    Install all of ROCm with MIGraphX, and the wheel that AMD publishes for exactly that release. A link to another
    version does not work.
  mended_by: libraries
  evidence: {kind: report, source: "ROCm/TheRock#1995"}

- name: tensorrt-library
  kind: missing-library
  provider: tensorrt
  phrases: *not-found
  about: ["libnvinfer*.so*", "libnvonnxparser.so*", "nvinfer*.dll", "nvonnxparser*.dll"]
  unless: *not-missing
  harmless_with: *cuda-took-over
  message: The TensorRT provider was asked for, but the loader did not find {name}.
  fix: &tensorrt >-
    To do without TensorRT, leave TensorrtExecutionProvider out of the session's providers. To use it, install the
    TensorRT that the build needs, and put its folder on the library path.
  mended_by: libraries
  evidence: {kind: report, source: "FocoosAI/focoos#143"}

- name: openvino-library
  kind: missing-library
  provider: openvino
  phrases: *not-found
  about: ["openvino*.dll", "libopenvino*.so*"]
  unless: *not-missing
  message: The loader did not find OpenVINO's {name}.
  fix: &openvino Install the OpenVINO release that this onnxruntime was built with, and put it on the library path.
  fix_on: &openvino-dlls
    windows: >-
      Install the openvino package that this onnxruntime-openvino was built with, and put its folder
      site-packages\openvino\libs on PATH.
  mended_by: libraries
  evidence: {kind: report, source: "intel/onnxruntime#771; NixOS/nixpkgs#380543"}

- name: provider-bridge
  kind: missing-library
  phrases: [Init provider bridge failed, providers_shared.dll", providers_shared.so with error]
  message: >-
    onnxruntime did not find onnxruntime_providers_shared, through which it loads GPU providers. A frozen app has
    usually left it out. The CPU works without it.
  fix: >-
    Ship every library of onnxruntime/capi with the app. For PyInstaller, add `--collect-binaries onnxruntime`. If the
    app is not frozen, reinstall its onnxruntime.
  evidence: {kind: report, source: "microsoft/onnxruntime#15342; microsoft/winml-cli#1441"}

- name: node-binding
  kind: missing-library
  phrases: [Cannot find module]
  near: [onnxruntime_binding.node]
  within: 120
  message: Node did not find onnxruntime's native module. A bundler has left it out, or it has none for this platform.
  fix: Keep onnxruntime-node out of the bundle, as an external package, and ship its whole folder with the app.
  evidence: {kind: report, source: "huggingface/transformers.js#372; the cure is inferred"}

- name: zlib
  kind: missing-library
  phrases: *not-found
  about: [zlibwapi.dll]
  message: Older releases of cuDNN 8 need a 64-bit {name}, which was not found.
  fix: Put a 64-bit zlibwapi.dll on PATH.
  evidence: {kind: report, source: "microsoft/onnxruntime#17510"}

- name: late-library
  kind: missing-library
  provider: cuda
  phrases:
  - cuDNN is not available. Install cuDNN
  - cuDNN is unavailable for CUDA Execution Provider
  - cuDNN is unavailable or disabled for CUDA Execution Provider
  - cuFFT is not available. Install cuFFT
  - cuFFT is unavailable for CUDA Execution Provider
  - Invalid handle. Cannot load symbol
  explained_by: [missing-library]
  message: A library that is opened only when an operator needs it, such as a part of cuDNN, was not found.
  fix: *cuda-libraries
  mended_by: libraries
  evidence: {kind: binary, source: "the messages in onnxruntime-gpu 1.32.0"}

- name: other-library
  kind: missing-library
  phrases: *not-found
  about: ["*.so", "*.so.*", "*.dll", "*.dylib"]
  unless: [dso_loader, image Python extension, "version `", undefined symbol, ld-linux, providers_shared]
  message: The loader did not find {name}, or a library that it needs.
  fix: Install the package that holds it, or add its folder to the library path. `ortinstall doctor` shows the search.
  evidence: {kind: report, source: "microsoft/onnxruntime#5062"}

- name: mixed-cudnn
  kind: mixed-libraries
  provider: cuda
  phrases:
  - CUDNN_STATUS_SUBLIBRARY_VERSION_MISMATCH
  - CUDNN_STATUS_VERSION_MISMATCH
  - CUDNN_STATUS_SUBLIBRARY_LOADING_FAILED
  - cuDNN version incompatibility
  - Cannot load symbol cudnn
  - Could not load symbol cudnn
  - _SUBLIBRARY_UNAVAILABLE
  - CUDNN failure 1002
  - CUDNN failure 1008
  - cuDNN version mismatch
  - Loaded runtime CuDNN library
  - cuDNN compiled (
  - but loaded cuDNN
  - but loaded cuBLAS
  - Multiple libcudart libraries found
  explained_by: [missing-library]
  message: The parts of cuDNN come from different installations, or one is off the library path.
  fix: >-
    Keep one copy on the library path. If torch is installed, that is its own: take other CUDA and cuDNN folders off the
    path, and import torch first. `ortinstall doctor` shows which copies load.
  evidence: {kind: report, source: "pytorch/pytorch#188892"}

- name: two-openvinos
  kind: mixed-libraries
  phrases: ["undefined symbol:"]
  near: [libopenvino, _pyopenvino]
  within: 120
  message: >-
    Two copies of OpenVINO are mixed in one process, usually the openvino package and the one inside
    onnxruntime-openvino. Their libraries have the same names, and are built differently.
  fix: >-
    Use only one of them in a process. If the program does not need the package, run
    `python -m pip uninstall openvino`. Else keep `import openvino` out of the process that makes the session.
  evidence: {kind: report, source: "microsoft/onnxruntime#22405; the cause is inferred from the symbol's C++ ABI tag"}

- name: missing-symbol
  kind: mixed-libraries
  phrases:
  - "undefined symbol:"
  - "Symbol not found: _"
  - not defined in file lib
  - The specified procedure could not be found
  - The procedure entry point
  - "[WinError 127]"
  - failed with error 127
  - "error code: 127"
  - error code 127
  - "version `lib"
  - 找不到指定的程序
  - 指定されたプロシージャが見つかりません
  - 지정된 프로시저를 찾을 수 없습니다
  - Не найдена указанная процедура
  - angegebene Prozedur wurde nicht gefunden
  - procédure spécifiée est introuvable
  - No se encontró el proceso especificado
  - encontrar o procedimento especificado
  - trovare la procedura specificata
  - symbol lookup error
  - 未定义的符号
  - (os error 127)
  - "Error 127:"
  - "0x8007007F"
  - "0xc0000139"
  - EntryPointNotFoundException
  - Entry Point Not Found
  - 无法定位程序输入点
  - Prozedureinsprungpunkt
  - Точка входа в процедуру
  unless: [OrtSessionOptionsAppendExecutionProvider]  # only builds with that provider export it
  message: A library of the right name was found but lacks a function, so it is older than the one that needs it.
  fix: >-
    Keep one copy of that library on the library path, of the release that its user was built with. If torch is
    installed, import it first. `ortinstall doctor` shows which copies load.
  evidence: {kind: report, source: "microsoft/onnxruntime#23674"}

- name: api-version
  kind: version-mismatch
  phrases:
  - The requested API version
  - is not supported, only version 1 to
  - version `VERS_1.
  - is not compatible with the ONNX Runtime binary found
  - The given version [
  message: The program loaded another onnxruntime library than it was built for. Windows has an old one in System32.
  fix: Put the program's own onnxruntime library beside it, or first on the library path.
  evidence: {kind: report, source: "inferred from the usual messages of onnxruntime"}

- name: stale-engine
  kind: version-mismatch
  phrases: [Engine deserialization failed, could not deserialize engine, Version tag does not match,
            engine plan file is not compatible, engine plan file is generated on an incompatible device]
  message: A cached TensorRT engine was made by another TensorRT release or for another GPU.
  fix: Delete the engine cache, so that it is built again.
  evidence: {kind: report, source: "HolyWu/vs-dpir#20"}

- name: model-too-new
  kind: version-mismatch
  phrases:
  - Unsupported model IR version
  - Current official support for domain ai.onnx is till opset
  - only *guarantees* support for models stamped with
  message: The model uses a newer ONNX version than this onnxruntime knows.
  fix: Upgrade onnxruntime, or export the model with an older opset.
  evidence: {kind: report, source: "inferred from the usual messages of onnxruntime"}

- name: model-file
  kind: version-mismatch
  phrases: [Protobuf parsing failed, "NO_SUCHFILE : Load model"]
  message: The model's file is absent or is no whole ONNX model, as after a broken download. The GPU plays no part.
  fix: Check the model's path, and download or export it again.
  evidence: &run {kind: binary, source: "the errors of onnxruntime 1.32.0"}

- name: model-input
  kind: version-mismatch
  phrases: [Unexpected input data type, Got invalid dimensions for input, Invalid rank for input]
  message: An input has another type or shape than the model declares. The GPU plays no part.
  fix: Give the model the type and shape that the error names as expected.
  evidence: *run

- name: no-environment
  kind: version-mismatch
  phrases: [Attempt to use DefaultLogger but none has been registered]
  unless_near: [cpuinfo]
  explained_by: [missing-library, mixed-libraries]
  message: A provider was added before onnxruntime's environment existed. That can hide an error in loading the provider.
  fix: Create the environment first, with `Ort::Env`, `OrtEnv.Instance()` or `ort::init()`, and read any new error.
  evidence: {kind: report, source: "pykeio/ort#236; microsoft/onnxruntime#8545"}

- name: torch-companion
  kind: version-mismatch
  phrases:
  - were compiled with different CUDA
  - operator torchvision::nms does not exist
  - Couldn't load custom C++ ops
  - mismatches the version that was used to compile
  message: torch and torchvision or torchaudio come from different releases or indexes.
  fix: Uninstall all three, then install them in one command from one index.
  evidence: {kind: report, source: "inferred from the usual messages of torchvision"}

# The driver and the device

- name: wsl-container-toolkit
  kind: driver
  provider: cuda
  phrases: [CUDA failure 500, "Error 500: named symbol not found", "CUDA_ERROR_NOT_FOUND: named symbol not found",
            "driver library init failure: 500"]
  message: >-
    CUDA could not start. In a container under WSL2 with driver 555 or later, an old container toolkit leaves out a
    library that the driver needs.
  fix: >-
    Update Docker Desktop to 4.31 or later, or the NVIDIA Container Toolkit to 1.14.4 or later
    (NVIDIA/nvidia-container-toolkit#520).
  evidence: {kind: docs, source: "NVIDIA/nvidia-container-toolkit#520"}

- name: driver-mismatch
  kind: driver
  provider: cuda
  phrases:
  - Driver/library version mismatch
  - NVML_ERROR_LIB_RM_VERSION_MISMATCH
  - unsupported display driver / cuda driver combination
  - forward compatibility was attempted
  - CUDA failure 803
  - CUDA failure 804
  - cudaErrorSystemDriverMismatch
  - cudaErrorCompatNotSupportedOnDevice
  - CUDA_ERROR_SYSTEM_DRIVER_MISMATCH
  - CUDA_ERROR_COMPAT_NOT_SUPPORTED_ON_DEVICE
  - does not match DSO version
  - "NVRM: API mismatch"
  - NVMLError_LibRmVersionMismatch
  - driver library init failure
  explained_by: [driver]
  message: The driver's library and kernel module differ, after an update or through a container's cuda-compat package.
  fix: Reboot. In a container, take /usr/local/cuda/compat off the library path, or update the host's driver.
  evidence: {kind: report, source: "microsoft/onnxruntime#16955"}

- name: driver-old
  kind: driver
  provider: cuda
  phrases:
  - driver version is insuffi
  - CUDA failure 35
  - "CUDA initialization failure with error: 35"
  - cudaErrorInsufficientDriver
  - NVIDIA driver on your system is too old
  - "unsatisfied condition: cuda>="
  - insufficient NVIDIA driver
  - insufficient driver version
  - CUDA_ERROR_INSUFFICIENT_DRIVER
  - CUDA failure 36
  - cudaErrorCallRequiresNewerDriver
  - not supported in the installed CUDA driver
  - cudaGetDeviceCount returned 35
  - please update your driver
  - driver is too old
  message: The NVIDIA driver is older than this CUDA needs, or this process sees no driver at all.
  fix: Check `nvidia-smi` in the same place. Then update the driver, or use a build for the CUDA that it shows.
  mended_by: other-build
  evidence: {kind: report, source: "onnxruntime/mobius#316"}

- name: driver-ptx
  kind: driver
  provider: cuda
  phrases:
  - compiled with an unsupported toolchain
  - CUDA failure 222
  - cudaErrorUnsupportedPtxVersion
  - CUDA_ERROR_UNSUPPORTED_PTX_VERSION
  - Unsupported .version
  message: The build has no native code for this GPU, and the driver is too old to compile its PTX.
  fix: Update the NVIDIA driver.
  mended_by: other-build
  evidence: {kind: docs, source: "docs.nvidia.com/deploy/cuda-compatibility/minor-version-compatibility.html"}

- name: driver-absent
  kind: driver
  provider: cuda
  phrases:
  - couldn't communicate with the NVIDIA driver
  - Found no NVIDIA driver on your system
  - NVIDIA Driver was not detected
  - NVML_ERROR_DRIVER_NOT_LOADED
  - NVML Shared Library Not Found
  - couldn't find libnvidia-ml.so
  - CUDA driver is a stub library
  - CUDA failure 34
  - cudaErrorStubLibrary
  - CUDA_ERROR_STUB_LIBRARY
  - Driver Not Loaded
  - NVMLError_DriverNotLoaded
  - NVMLError_LibraryNotFound
  - "nvidia-smi: command not found"
  - "command not found: nvidia-smi"
  - "nvidia-smi: not found"
  - "'nvidia-smi' is not recognized"
  - Command 'nvidia-smi' not found
  - Module nvidia not found
  - could not insert 'nvidia
  - kernel driver does not appear to be running
  - NVIDIA-SMI has failed
  message: No working NVIDIA driver is loaded, or the toolkit's stub of it stands first on the library path.
  fix: *driver
  fix_on: *windows-driver
  evidence: {kind: report, source: "microsoft/WSL#11888; the nvidia-smi manual"}

- name: container-runtime
  kind: device-access
  phrases:
  - could not select device driver
  - "unknown or invalid runtime name: nvidia"
  - "nvidia-container-cli: initialization error"
  - "nvidia-container-cli: mount error"
  - "nvidia-container-cli: device error"
  - unresolvable CDI devices
  - failed to discover GPU vendor from CDI
  - error gathering device information while adding custom device
  message: The container engine cannot pass the GPU in.
  fix: Install the NVIDIA Container Toolkit on the host, run `nvidia-ctk runtime configure`, and restart the engine.
  evidence: {kind: report, source: "NVIDIA/nvidia-container-toolkit#155"}

- name: no-cuda-device
  kind: device-access
  provider: cuda
  phrases:
  - CUDA failure 100
  - CUDA failure 101
  - cudaErrorNoDevice
  - CUDA_ERROR_NO_DEVICE
  - invalid device ordinal
  - No CUDA GPUs are available
  - No devices were found
  - "NVML: Insufficient Permissions"
  - "NVML: Unknown Error"
  - NVML_ERROR_NO_PERMISSION
  - GPU access blocked by the operating system
  - no CUDA-capable device
  - "cudaErrorInvalidDevice:"
  - CUDA_ERROR_INVALID_DEVICE
  - Invalid device ID
  - CUDA failure 304
  - cudaErrorOperatingSystem
  - OS call failed or operation not supported on this OS
  - "CUDA initialization failure with error: 100"
  - cudaGetDeviceCount returned 100
  message: The libraries load, but this process cannot see the GPU that it asked for.
  fix: Check `nvidia-smi`, CUDA_VISIBLE_DEVICES and the session's device_id. Start a container with `--gpus all`.
  fix_on:
    windows: Check `nvidia-smi`, CUDA_VISIBLE_DEVICES and the session's device_id.
  evidence: {kind: report, source: "microsoft/onnxruntime#11561"}

- name: busy-device
  kind: device-access
  phrases: [busy or unavailable, CUDA failure 46, cudaErrorDevicesUnavailable]
  near: [cuda]
  message: The GPU is held by another process in exclusive mode, or is not available to this one.
  fix: Look for other processes and the compute mode in `nvidia-smi`.
  evidence: {kind: report, source: "inferred from the usual messages of CUDA"}

- name: forked
  kind: device-access
  phrases:
  - CUDA failure 3
  - cudaErrorInitializationError
  - Cannot re-initialize CUDA in forked subprocess
  - CUDA_ERROR_NOT_INITIALIZED
  - "CUDA error: initialization error"
  - CUDA driver initialization failed
  message: &forked CUDA could not start in this process, usually because it was forked after its parent had used CUDA.
  fix: &after-the-fork Create the session after the fork, or use multiprocessing's spawn method.
  evidence: {kind: report, source: "inferred from the usual messages of CUDA and torch"}

- name: forked-session
  kind: device-access
  phrases: [CUDA error executing cudaSetDevice]
  near: [multiprocessing, gunicorn, celery]
  explained_by: [device-access, driver]
  message: *forked
  fix: *after-the-fork
  evidence: {kind: report, source: "microsoft/onnxruntime#12785; the cause is inferred"}

- name: driver-stuck
  kind: driver
  provider: cuda
  phrases:
  - CUDA failure 999
  - CUDA failure 802
  - CUDA unknown error
  - CUDA_ERROR_UNKNOWN
  - cudaErrorSystemNotReady
  - system not yet initialized
  - GPU is lost
  - fallen off the bus
  - cudaErrorUnknown
  - "CUDA error: unknown error"
  - failed with error unknown error
  - "CUDA initialization failure with error: 999"
  - Unable to determine the device handle
  - uncorrectable ECC error
  message: The driver is in a bad state, as after a suspend or an update, or its services have not started.
  fix: Reboot. On a server with NVSwitch, start nvidia-fabricmanager.
  fix_on:
    windows: Restart Windows. If that does not help, install the NVIDIA driver again.
  evidence: {kind: report, source: "microsoft/onnxruntime#14211"}

- name: no-rocm-device
  kind: device-access
  provider: rocm
  phrases:
  - no ROCm-capable device is detected
  - hipErrorNoDevice
  - HIP failure 100
  - No HIP GPUs are available
  - Unable to open /dev/kfd
  - hipErrorInvalidDevice'
  - "hipErrorInvalidDevice:"
  - HIP failure 101
  - "/dev/kfd: Permission denied"
  - "/dev/kfd: No such file"
  - HSA_STATUS_ERROR_OUT_OF_RESOURCES
  - "get_device_id: No device"
  - is not member of "render" group
  - is not member of "video" group
  message: ROCm cannot see a GPU.
  fix: Join the render and video groups and log in again. Give a container `--device /dev/kfd --device /dev/dri`.
  fix_on: &amd-on-windows
    windows: Install AMD's current driver. For onnxruntime on Windows, use DirectML.
  evidence: {kind: report, source: "immich-app/immich#16613"}

- name: no-openvino-device
  kind: device-access
  phrases:
  - Device GPU is not available
  - Device GPU.0 is not available
  - name is not registered in the OpenVINO Runtime
  - Context was not initialized for 0 device
  - Can't get PERFORMANCE_HINT
  - Device NPU is not available
  - CL_DEVICE_NOT_FOUND
  - CL_PLATFORM_NOT_FOUND
  - intel_gpu_plugin.so for device GPU
  - OpenVINO documentation for GPU drivers
  - No GPU device found in OpenVINO
  - No GPU device was found
  - "Available OpenVINO devices: ['CPU']"
  message: OpenVINO loads, but Intel's compute runtime is missing or does not see the device.
  fix: >-
    Install a current Intel compute runtime (intel-opencl-icd), and check it with `clinfo -l`. The user needs access to
    /dev/dri, through the render group. Give a container `--device /dev/dri`, and the runtime inside it.
  fix_on: {windows: Install Intel's current graphics or NPU driver.}
  evidence: {kind: report, source: "immich-app/immich#9523 and #11577; imagegenius/docker-immich#497"}

- name: qnn-backend
  kind: abi
  phrases: [Unable to load backend]
  near: [QNN]
  message: >-
    QNN could not load its backend. On a Snapdragon it needs an Arm (ARM64) Python, and an x64 one fails like this.
    So does a wrong backend_path.
  fix: >-
    Install onnxruntime-qnn in an ARM64 Python, and set backend_path to QnnHtp.dll. Its 1.x releases are a whole
    onnxruntime, so never install onnxruntime over them.
  evidence: {kind: report, source: "microsoft/onnxruntime#24508 and #20206"}

- name: no-other-device
  kind: device-access
  phrases:
  - Failed to get a WebGPU adapter
  - No supported devices found
  - No devices detected that match the filter criteria
  - Found no drivers!
  - No supported adapters
  message: The provider found no GPU that it can use.
  fix: Install the GPU's driver, with Vulkan for WebGPU. On Linux, check access to /dev/dri.
  fix_on:
    windows: Install the GPU's current driver.
  evidence: {kind: binary, source: "the messages in onnxruntime-webgpu 1.27.0"}

- name: directml-device-lost
  kind: driver
  phrases:
  - "887A0005"
  - "887A0006"
  - "887A0007"
  - "887A0020"
  - DXGI_ERROR_DEVICE_
  - GPU device instance has been suspended
  - GPU will not respond to more commands
  message: Windows reset the GPU under DirectML, after a driver fault, a slow kernel or too little memory.
  fix: Update the graphics driver, and try a smaller input.
  evidence: {kind: report, source: "inferred from the usual messages of DXGI"}

- name: amdgpu-absent
  kind: driver
  provider: rocm
  phrases:
  - ROCk module is NOT loaded
  - amdgpu not found in modules
  - error processing package amdgpu-dkms
  - hipErrorInsufficientDriver
  - Module amdgpu not found
  message: The amdgpu kernel driver is not loaded.
  fix: Run `sudo modprobe amdgpu`, and read `dmesg` if that fails.
  fix_on: *amd-on-windows
  evidence: {kind: docs, source: "ROCm/rocminfo"}

# Code for the GPU

- name: gfx-kernels
  kind: gpu-unsupported
  provider: rocm
  phrases: ["for GPU arch : {name}"]
  about: ["gfx*"]
  message: This ROCm has no kernels for {name}.
  fix: &gfx >-
    Use a ROCm release that serves this GPU, or HSA_OVERRIDE_GFX_VERSION with a value that is known to work for it.
    If you built onnxruntime yourself, build it for this GPU's gfx target.
  mended_by: other-build
  evidence: {kind: report, source: "immich-app/immich#21648"}

- name: hip-kernels
  kind: gpu-unsupported
  provider: rocm
  phrases:
  - hipErrorNoBinaryForGpu
  - hipErrorInvalidDeviceFunction
  - "HIP error: invalid device function"
  - HIP failure 98
  - HIP failure 209
  - HSA_STATUS_ERROR_INVALID_ISA
  - "rocBLAS error: Cannot read"
  - Could not initialize Tensile
  - hipErrorInvalidImage
  - hipErrorInvalidKernelFile
  - hipErrorSharedObjectInitFailed
  - "HIP error: no kernel image"
  - "HIP error: shared object initialization failed"
  - Unable to find code object for all current devices
  - No compatible code objects found
  - "rocblaslt error: Cannot read"
  - "rocblaslt error: Could not load"
  - List of available TensileLibrary Files
  - HSA_STATUS_ERROR_INVALID_CODE_OBJECT
  - rocblas_status_arch_mismatch
  explained_by: [gpu-unsupported]
  message: The build or ROCm has no code for this AMD GPU.
  fix: *gfx
  mended_by: other-build
  evidence: {kind: report, source: "ROCm/legacy-rocm-build#2914"}

- name: cuda-kernels
  kind: gpu-unsupported
  phrases:
  - no kernel image is available
  - cudaErrorNoKernelImageForDevice
  - CUDA_ERROR_NO_BINARY_FOR_GPU
  - cudaErrorInvalidDeviceFunction
  - cudaErrorInvalidPtx
  - CUDA failure 209
  - CUDA failure 98
  - PTX JIT compilation failed
  - CUDA_ERROR_INVALID_PTX
  - STATUS_ARCH_MISMATCH
  - CUDNN_STATUS_NOT_SUPPORTED_ARCH_MISMATCH
  - is not compatible with the current PyTorch installation
  - no longer supports this GPU
  - invalid device function
  - device kernel image is invalid
  - cudaErrorInvalidKernelImage
  - CUDA_ERROR_INVALID_IMAGE
  - cudaErrorSymbolNotFound
  - CUDA failure 200
  - CUDA failure 218
  - CUDNN failure 3007
  - architectural feature absent from the device
  - Unsupported gpu architecture
  - is not defined for option 'gpu-name'
  - invalid value for --gpu-architecture
  - Minimum and Maximum cuda capability supported
  - minimum cuda capability supported by this library
  - no kernel image available
  - an illegal instruction was encountered
  - cudaErrorIllegalInstruction
  explained_by: [gpu-unsupported]
  message: The build, or one of its libraries, has no code for this GPU's compute capability.
  fix: &for-gpu >-
    Install releases with code for this GPU, of the package that the traceback ends in and of cuDNN: newer ones for a
    new card, older ones for an old card.
  mended_by: other-build
  evidence: {kind: report, source: "microsoft/onnxruntime#26221"}

- name: tensorrt-kernels
  kind: gpu-unsupported
  phrases: ["Unsupported SM:", Unsupported SM., is not supported by this TensorRT release, SM version not supported]
  message: This TensorRT release does not support the GPU.
  fix: Use the CUDA provider, or a TensorRT release that supports it.
  evidence: {kind: report, source: "NVIDIA/TensorRT#2727"}

- name: directml-adapter
  kind: gpu-unsupported
  phrases:
  - "887A0004"
  - device interface or feature level is not supported
  - DXGI_ERROR_UNSUPPORTED
  - "80004002 No such interface"
  message: The adapter that DirectML chose does not support DirectX 12, or there is none.
  fix: Update the graphics driver, or choose another device_id. Else use the CPU provider.
  evidence: {kind: report, source: "microsoft/onnxruntime#21432"}

- name: impossible-size
  kind: gpu-unsupported
  phrases: ["requested buffer of size {name}"]
  about: ["18446744*"]
  message: An operator asked for an impossible size, a negative number read as unsigned. So a shape is wrong.
  fix: Compare the shapes and values of your inputs with those that the model was exported for.
  evidence: {kind: report, source: "a user's log; 2 to the power of 64 starts with these digits"}

- name: out-of-memory
  kind: device-access
  phrases:
  - CUDA failure 2
  - HIP failure 2
  - CUDA out of memory
  - "CUDA error: out of memory"
  - HIP out of memory
  - cudaErrorMemoryAllocation
  - CUDA_ERROR_OUT_OF_MEMORY
  - hipErrorOutOfMemory
  - STATUS_ALLOC_FAILED
  - miopenStatusAllocFailed
  - failed with error out of memory
  - Failed to allocate memory for requested buffer
  - out of GPU resources
  - CL_OUT_OF_RESOURCES
  - "8007000E"
  - cudaMalloc failed
  - CUBLAS failure 3
  - is smaller than requested bytes of
  explained_by: [gpu-unsupported]
  message: The GPU has too little free memory.
  fix: Close other programs that use the GPU, or use a smaller batch or model.
  evidence: {kind: report, source: "linuxserver/docker-faster-whisper#15"}

- name: out-of-host-memory
  kind: device-access
  phrases: [bad allocation, "std::bad_alloc"]
  explained_by: [device-access, mixed-libraries]
  message: The process ran out of main memory, not the GPU's.
  fix: Close other programs, or use a smaller batch, input or model. On Windows, let the system size its page file.
  evidence: {kind: report, source: "Anjok07/ultimatevocalremovergui#1770 and #1947; the cause is inferred"}

- name: illegal-access
  kind: gpu-unsupported
  phrases: [illegal memory access, cudaErrorIllegalAddress]
  explained_by: [gpu-unsupported, mixed-libraries]
  message: >-
    CUDA loads, and a kernel touched memory that is not its own. Later CUDA errors only follow from that. The usual
    causes are threads that share a session, a tensor that is not on the session's GPU, and a bug in one operator.
  fix: >-
    Run one call at a time, choose the GPU with CUDA_VISIBLE_DEVICES, and pass the inputs in CPU memory. If
    `ortinstall verify --model FILE` fails too, it is an operator: try the newest onnxruntime.
  evidence: {kind: report, source: "microsoft/onnxruntime#3746, #14710 and #26312; the cures are inferred"}

- name: kernel-launch
  kind: gpu-unsupported
  phrases:
  - _STATUS_EXECUTION_FAILED
  - CUDNN_BACKEND_API_FAILED
  - No valid engine configs for
  - HEURISTIC_QUERY_FAILED
  - CUDNN failure 5000
  - CUDNN failure 5003
  - unable to find an engine to execute this computation
  explained_by: [gpu-unsupported, mixed-libraries, missing-library, device-access]
  message: >-
    cuDNN or cuBLAS could not run a kernel. Usually that release has no code for this GPU, as with a new cuDNN on an old
    card. Mixed copies fail the same way.
  fix: *for-gpu
  mended_by: other-build
  evidence: {kind: report, source: "immich-app/immich#22982"}

- name: amd-crash
  kind: gpu-unsupported
  provider: rocm
  phrases: [Memory access fault by GPU node, HW Exception by GPU node, HSA_STATUS_ERROR_MEMORY_APERTURE_VIOLATION]
  explained_by: [gpu-unsupported]
  message: A kernel crashed the AMD GPU. Often it was built for another one, and runs through HSA_OVERRIDE_GFX_VERSION.
  fix: *gfx
  evidence: {kind: report, source: "ROCm/ROCm#2527"}

- name: openvino-compile
  kind: gpu-unsupported
  phrases: [Exception while Loading Network for graph, "[GPU] ProgramBuilder build failed", clBuildProgram]
  explained_by: [gpu-unsupported, device-access, driver]
  message: OpenVINO could not compile the model for this device. Its driver may be old, or it may lack an operator.
  fix: Update Intel's compute runtime, and try `ortinstall verify --model FILE`.
  evidence: {kind: report, source: "immich-app/immich#17331"}

- name: directml-parallel
  kind: gpu-unsupported
  provider: directml
  phrases: [ORT_PARALLEL]
  near: [DmlExecutionProvider, directml]
  message: DirectML does not support the parallel execution mode.
  fix: Set the session's execution_mode to ORT_SEQUENTIAL, and turn enable_mem_pattern off.
  evidence: {kind: docs, source: "onnxruntime.ai/docs/execution-providers/DirectML-ExecutionProvider.html"}

- name: directml-threads
  kind: gpu-unsupported
  phrases: [multiple threads, several threads, multi-thread, multithread, execution_threads, execution-threads]
  near: [DmlExecutionProvider, directml]
  explained_by: [missing-library, package-conflict, gpu-unsupported]
  unless: ["[--execution-threads"]  # a usage message
  message: DirectML can crash or hang when several threads run models at once.
  fix: >-
    Run one model at a time, with the program's setting for threads or with a lock. If that is not it, update the
    graphics driver, and try `ortinstall verify --model FILE`.
  evidence: {kind: report, source: "microsoft/onnxruntime#20713 and #22147, which quotes the docs"}

- name: directml-model
  kind: gpu-unsupported
  provider: directml
  phrases: ["80070057", "80004005", "80004001", "8000FFFF"]
  near: [DmlExecutionProvider\src, providers\dml, DirectML.dll]
  within: 300
  explained_by: [gpu-unsupported, device-access, driver]
  message: DirectML loads, but rejects a part of this model. That depends on the release, and on the model's operators.
  fix: >-
    Use the newest release of onnxruntime for DirectML, or the last that worked, and update the graphics driver.
    If the error stays, set the session's graph_optimization_level to
    ORT_DISABLE_ALL, or export the model again with fixed shapes.
  evidence: {kind: report, source: "microsoft/onnxruntime#12761, #20575 and #3345; the cures are inferred"}

- name: tensorrt-model
  kind: gpu-unsupported
  phrases: [has no shape specified, TensorRT EP could not build, TensorRT EP failed to create engine,
            TensorrtExecutionProvider::GetSupportedList]
  explained_by: [gpu-unsupported, device-access, driver]
  message: TensorRT loads, but cannot build this model. It needs every shape, and lacks some operators and old GPUs.
  fix: >-
    Give the model its shapes with onnxruntime's symbolic_shape_infer tool. If the error stays, leave
    TensorrtExecutionProvider out of the session's providers, so that CUDA runs it.
  evidence: {kind: docs, source: "microsoft/onnxruntime#3084, and the maintainers in #3034"}

- name: convolution-search
  kind: mixed-libraries
  provider: cuda
  phrases: [CUDNN error executing cudnnFindConvolution, expr=cudnnFindConvolution]
  explained_by: [gpu-unsupported, mixed-libraries, missing-library, device-access, driver]
  message: >-
    cuDNN failed while it tried out every way to run a convolution. That search takes much GPU memory. A cuDNN that
    does not match its CUDA fails there too.
  fix: >-
    Close other programs that use the GPU, and skip the search with
    `providers=[("CUDAExecutionProvider", {"cudnn_conv_algo_search": "HEURISTIC"})]`. If the error stays, keep only one
    cuDNN on the library path, made for the installed CUDA.
  evidence: {kind: report, source: "microsoft/onnxruntime#22705 and #7348; deepinsight/insightface#1588, cause inferred"}

- name: other-gpu-error
  kind: mixed-libraries
  phrases:
  - _STATUS_NOT_INITIALIZED
  - _STATUS_INTERNAL_ERROR
  - CUDNN_STATUS_NOT_SUPPORTED
  - CUBLAS_STATUS_NOT_SUPPORTED
  - CUFFT_INTERNAL_ERROR
  - miopenStatusInternalError
  - miopenStatusUnknownError
  - "MIOpen Error:"
  - "MIOpen(HIP): Error"
  - Failed to initialize CUDNN Frontend
  - CUDA failure
  - CUDNN failure
  - CUDNN_FE failure
  - CUBLAS failure
  - CURAND failure
  - CUFFT failure
  - HIP failure
  - MIOPEN failure
  - ROCBLAS failure
  - HIPBLAS failure
  - CUDA error executing
  - CUDNN error executing
  - CUBLAS error executing
  - CUDA error cudaError
  - "CUDA error:"
  - HIP error hipError
  - "HIP error:"
  - "cuDNN error:"
  unless:
  - Plan failed with a cudnnException  # torch warns, then tries another plan
  - cudaErrorInvalidConfiguration  # one node's shapes
  explained_by: [gpu-unsupported, mixed-libraries, missing-library, device-access, driver]
  message: >-
    A GPU library failed with a code that names no cause. Mixed library versions and a GPU with no free memory give such
    errors, and so does a model or an input that the library cannot handle.
  fix: >-
    Check that the GPU has free memory, and keep one copy of each GPU library on the library path; `ortinstall doctor`
    shows which load. If those are sound, `ortinstall verify --model FILE` tries your model alone.
  evidence: {kind: report, source: "microsoft/onnxruntime#20203"}

# Symptoms

- name: illegal-instruction
  kind: abi
  phrases:
  - illegal hardware instruction
  - Illegal instruction
  - signal SIGILL
  explained_by: [gpu-unsupported]
  message: A library uses instructions that this CPU lacks, as in an emulator or a virtual machine that hides them.
  fix: Run with `python -X faulthandler` to see which import it is, and install a build for this CPU.
  fix_on:
    macos: >-
      On Apple silicon, this is usually an Intel Python under Rosetta. If
      `python -c "import platform; print(platform.machine())"` prints x86_64, make the environment again with an arm64
      Python.
  evidence: {kind: report, source: "microsoft/onnxruntime#9189"}

- name: cuda-provider
  kind: missing-library
  provider: cuda
  phrases:
  - Failed to create CUDAExecutionProvider
  - CUDA_PATH is set but CUDA wasn
  - CUDA wasnt able to be loaded
  - Require cuDNN
  - Please install the correct version of CUDA
  - TryGetProviderInfo_CUDA]
  - providers_cuda.dll"
  - providers cuda.dll  # as read from a screenshot
  - providers_cuda.so with error
  - "AppendExecutionProvider_Cuda: Failed to load"
  explained_by: &loader [missing-library, mixed-libraries, msvc-runtime, abi, driver]
  message: The CUDA provider did not load. Its CUDA or cuDNN is missing, off the path, or of another major version.
  fix: *cuda-libraries
  mended_by: libraries
  evidence: {kind: report, source: "microsoft/onnxruntime#20049 and #21424"}

- name: rocm-provider
  kind: missing-library
  provider: rocm
  phrases:
  - Failed to create MIGraphXExecutionProvider
  - Failed to create ROCMExecutionProvider
  - providers_rocm.so with error
  - providers_migraphx.so with error
  explained_by: *loader
  message: AMD's provider did not load. Part of ROCm is missing, or the build is for another ROCm release.
  fix: *rocm-libraries
  evidence: {kind: report, source: "ROCm/TheRock#1995"}

- name: openvino-provider
  kind: missing-library
  provider: openvino
  phrases: [Failed to create OpenVINOExecutionProvider, providers_openvino.dll", providers_openvino.so with error]
  explained_by: *loader
  message: The OpenVINO provider did not load. OpenVINO's libraries are off the path, missing, or of another release.
  fix: *openvino
  fix_on: *openvino-dlls
  mended_by: libraries
  evidence: {kind: report, source: "intel/onnxruntime#771; microsoft/onnxruntime#19936"}

- name: tensorrt-provider
  kind: missing-library
  provider: tensorrt
  phrases:
  - Failed to create TensorrtExecutionProvider
  - Please install TensorRT libraries
  - TryGetProviderInfo_TensorRT]
  - providers_tensorrt.dll"
  - providers_tensorrt.so with error
  explained_by: *loader
  harmless_with: *cuda-took-over
  message: The TensorRT provider did not load. TensorRT is not installed, off the path, or of another major version.
  fix: *tensorrt
  mended_by: libraries
  evidence: {kind: report, source: "WASasquatch/was-node-suite-comfyui#413"}

- name: dll-not-found
  kind: missing-library
  phrases:
  - failed with error 126
  - "[WinError 126]"
  - "error code: 126"
  - error code 126
  - "0x8007007E"
  - The specified module could not be found
  - DLL load failed
  - Can't find dependent libraries
  - (os error 126)
  - "Error 126:"
  - "0xc0000135"
  - or one of its dependencies
  - '.dll" which is missing'
  - 找不到指定的模块
  - 找不到指定的模組
  - 指定されたモジュールが見つかりません
  - 지정된 모듈을 찾을 수 없습니다
  - Не найден указанный модуль
  - angegebene Modul wurde nicht gefunden
  - module spécifié est introuvable
  - encontrar el módulo especificado
  - encontrar o módulo especificado
  - trovare il modulo specificato
  explained_by: *loader
  unless_near: *of-tensorrt
  within: 300
  message: >-
    Windows could not load a DLL because it, or one that it needs, was not found. At an import, that is usually the
    Visual C++ runtime. For a provider's DLL it is that provider's libraries.
  fix: >-
    Install https://aka.ms/vs/17/release/vc_redist.x64.exe. If the error stays, `ortinstall doctor` shows which DLL it
    is.
  evidence: {kind: report, source: "microsoft/onnxruntime#20049"}

- name: provider-not-loaded
  kind: missing-library
  phrases:
  - Failed to load shared library
  - "System.DllNotFoundException:"
  - could not open shared library
  - cannot open shared object file
  - LoadLibrary failed
  - Failed to load library
  - Failed to load dynamic library
  - Could not load library
  - to ensure all dependencies are met
  - Please install all dependencies as mentioned in the GPU requirements
  - Cannot load onnxruntime.capi
  - UnsatisfiedLinkError
  unless: *not-missing
  explained_by: *loader
  unless_near: *of-tensorrt
  within: 300
  message: A library did not load, most often because a GPU library is missing or of another major version.
  fix: Run `ortinstall doctor` on that machine to see which library it is.
  evidence: {kind: report, source: "microsoft/onnxruntime#21424"}

# Old releases only warn when their binary module does not load, and then fail like this.
- name: mixed-package
  kind: package-conflict
  phrases:
  - from 'onnxruntime.capi
  - Unable to import dependency onnxruntime
  - cannot import name 'get_all_providers'
  - cannot import name 'RunOptions'
  - cannot import name 'InferenceSession'
  explained_by: [missing-library, mixed-libraries, msvc-runtime, abi, driver, package-conflict]
  message: *gutted
  fix: *one-flavour
  mended_by: reinstall
  evidence: {kind: report, source: "microsoft/onnxruntime#10127 and #1127"}

- name: not-installed
  kind: package-conflict
  phrases:
  - No module named 'onnxruntime'
  - No module named onnxruntime
  - onnxruntime python package is not installed
  - No package metadata was found for onnxruntime
  - No onnxruntime backend found
  - onnxruntime not installed
  - onnxruntime is not installed
  explained_by: [no-wheel, index, package-conflict]
  message: >-
    onnxruntime is not in the Python that ran, or went when another flavour was removed. Some programs say so too when
    it is there and fails to import.
  fix: Install one onnxruntime package with `-m pip` of that same Python.
  mended_by: reinstall
  evidence: {kind: report, source: "nomadkaraoke/python-audio-separator#17"}

- name: two-flavours
  kind: package-conflict
  phrases: [Multiple onnxruntime packages, installed both onnxruntime and onnxruntime,
            pip install onnxruntime onnxruntime-gpu]
  explained_by: [package-conflict]
  message: Several onnxruntime packages are installed into one folder, and overwrite each other.
  fix: *one-flavour
  mended_by: reinstall
  evidence: {kind: report, source: "the warning of onnxruntime's print_debug_info"}

- name: conda-cpu-build
  kind: cpu-fallback
  phrases: ["{name}_cpu", _cpu conda-forge]
  about: ["onnxruntime-[0-9]*-py*"]
  near: [onnxruntime 1., onnxruntime-1.]
  within: 40
  message: conda chose its CPU build of onnxruntime, as the build's name says.
  fix: >-
    For an NVIDIA GPU, ask for the other one: `conda install -c conda-forge "onnxruntime=*=*cuda*"`. If there is none
    for this system, remove conda's package and install a GPU build with pip.
  mended_by: gpu-build
  evidence: {kind: report, source: "microsoft/onnxruntime#23904; conda-forge's package list"}

- name: other-gpu-flavour
  kind: package-conflict
  phrases: [is not in available provider names]
  near: ["providers: 'Tensorrt", "providers: 'CUDA", "providers: 'MIGraphX", "providers: 'ROCM", "providers: 'Dml",
         "providers: 'OpenVINO", "providers: 'CoreML"]
  within: 40
  message: &other-flavour >-
    The program asks for a provider that this onnxruntime lacks, as it is a build for another one. Each has its own
    package, and onnxruntime-gpu serves only NVIDIA GPUs.
  fix: &ask-for-that >-
    If one of the available providers serves your GPU, make the program ask for that one. Else uninstall every
    onnxruntime package that `python -m pip list` shows, then install only the one for your GPU.
  mended_by: gpu-build
  evidence: {kind: report, source: "microsoft/onnxruntime#22171"}

- name: other-gpu-choices
  kind: package-conflict
  phrases: ["invalid choice: 'dml'", "invalid choice: 'directml'", "invalid choice: 'cuda'", "invalid choice: 'rocm'",
            "invalid choice: 'openvino'", "invalid choice: 'coreml'"]
  near: ["from 'tensorrt'", "from 'cuda'", "from 'dml'", "from 'rocm'", "from 'openvino'", "from 'coreml'"]
  within: 30
  message: *other-flavour
  fix: *ask-for-that
  mended_by: gpu-build
  evidence: {kind: report, source: "hacksider/Deep-Live-Cam#500 and #976"}

- name: provider-absent
  kind: package-conflict
  phrases:
  - is not in available provider names
  - "['AzureExecutionProvider', 'CPUExecutionProvider']"
  - "Available providers: AzureExecutionProvider, CPUExecutionProvider"
  - execution provider is not enabled in this build
  - execution provider is either not enabled or not available
  - does not contain a subset of available providers
  - but the available execution providers are
  - '"AzureExecutionProvider", "CPUExecutionProvider"]'
  - "['CPUExecutionProvider', 'AzureExecutionProvider']"
  - "Available providers: 'AzureExecutionProvider, CPU"
  - "Available providers: 'CPUExecutionProvider'"
  - ExecutionProvider not available
  - ExecutionProvider is not available
  - ExecutionProvider' is not available
  - ExecutionProvider` is not available
  - execution provider is not supported in this build
  - Specified provider is not supported
  - entry point named 'OrtSessionOptionsAppendExecutionProvider
  - "undefined symbol: OrtSessionOptionsAppendExecutionProvider"
  - undefined reference to `OrtSessionOptionsAppendExecutionProvider
  - Unknown Provider Type
  - (choose from 'cpu')
  - (choose from 'azure', 'cpu')
  - (choose from azure, cpu)
  - (choose from cpu)
  - onnxruntime-gpu` package was not found
  - doesn't come with acceleration providers
  - only shows CPUExecutionProvider
  - only returns CPUExecutionProvider
  - only see CPUExecutionProvider
  - only get CPUExecutionProvider
  - only have CPUExecutionProvider
  - only CPUExecutionProvider is available
  - only the CPUExecutionProvider is available
  - only the CPU provider available
  - only the CPU provider is available
  - just azure and cpu
  - only azure and cpu
  - no available backend found
  - '"_OrtSessionOptionsAppendExecutionProvider'
  unless: [explicitly set the providers, SHERPA_ONNX_ENABLE_]  # other errors, which list the build's providers
  message: &cpu-wheel >-
    The onnxruntime in use lacks that provider. Often a dependency put the CPU wheel over the GPU one. On a machine
    without such a GPU, it does no harm.
  fix: &only-gpu-wheel >-
    Uninstall every onnxruntime package that `python -m pip list` shows, then install only the one for the GPU. Do so
    after all other packages, as one of them may bring the CPU wheel back.
  mended_by: gpu-build
  evidence: {kind: report, source: "qdrant/fastembed#608"}

- name: only-cpu-available
  kind: package-conflict
  phrases: ["['CPUExecutionProvider']"]
  near: [get_available_providers]
  within: 50
  unless_near: [get_providers, "providers=["]
  explained_by: [package-conflict]
  message: *cpu-wheel
  fix: *only-gpu-wheel
  mended_by: gpu-build
  evidence: {kind: report, source: "microsoft/onnxruntime#4809"}

- name: bundled-runtime
  kind: cpu-fallback
  phrases:
  - Please compile with -DSHERPA_ONNX_ENABLE_
  message: sherpa-onnx carries its own onnxruntime, here a CPU build. Installing onnxruntime-gpu does nothing for it.
  fix: Install a CUDA build of sherpa-onnx, and the CUDA and cuDNN that it was built for.
  evidence: {kind: report, source: "k2-fsa/sherpa-onnx#2750"}

- name: torch-for-cpu
  kind: cpu-fallback
  phrases:
  - Torch not compiled with CUDA enabled
  - not compiled with CUDA support
  message: The installed torch is a CPU build.
  fix: Uninstall torch, and install it from the index that pytorch.org names for the GPU.
  fix_on: {macos: A Mac has no CUDA. Make the program use torch's device mps or cpu.}
  mended_by: torch
  evidence: {kind: report, source: "inferred from the usual messages of torch"}

- name: migraphx-shapes
  kind: cpu-fallback
  phrases: [Can't eval shape]
  message: >-
    MIGraphX rejects nodes whose shapes are only known at run time. With more than ten of them, the built-in provider
    leaves the whole model on the CPU.
  fix: Run `ortinstall verify --model FILE` to see where it runs. Export the model with fixed shapes if you can.
  evidence: {kind: docs, source: "microsoft/onnxruntime onnxruntime/core/providers/migraphx"}

- name: provider-list
  kind: cpu-fallback
  phrases: ["EP Error using [{", "'providers' values must be either strings or"]
  message: An entry of the session's `providers` has the wrong type, such as a set, so onnxruntime fell back.
  fix: Make each entry of `providers` a string, or a tuple of a string and a dict of options.
  evidence: {kind: docs, source: "check_and_normalize_provider_args in onnxruntime_inference_collection.py"}

- name: no-providers
  kind: cpu-fallback
  phrases: [you are required to explicitly set the providers parameter]
  message: The program makes a session without naming its providers, which this release refuses.
  fix: Pass `providers` to InferenceSession, with the GPU's provider first, or update the package that makes the session.
  evidence: {kind: report, source: "deepinsight/insightface#1861"}

- name: saved-for-the-gpu
  kind: cpu-fallback
  phrases: [implementation for Memcpy, Failed to find kernel for Memcpy]
  explained_by: [missing-library, package-conflict]
  message: The model was optimised for a GPU and saved, and is now loaded on the CPU provider alone.
  fix: Name the GPU's provider when loading it, or load the model as it was before that optimisation.
  evidence: {kind: report, source: "microsoft/onnxruntime#17837; davidberenstein1957/fast-sentence-transformers#23"}

- name: no-kernel
  kind: version-mismatch
  phrases: [Could not find an implementation for, Failed to find kernel for, is not a registered function/op]
  explained_by: [missing-library, package-conflict, cpu-fallback]
  message: No provider of this session has that operator, in that version and for those types.
  fix: >-
    Use the newest onnxruntime, and name the provider that the model was made for. Else export the model again, in
    float32 and without that operator.
  evidence: {kind: report, source: "microsoft/onnxruntime#13168 and #24919; the cures are inferred"}

- name: slow-convolution
  kind: cpu-fallback
  phrases: [running in Fallback mode]
  message: cuDNN takes its fallback algorithm for this convolution, as the session's cudnn_conv_algo_search is DEFAULT.
  fix: >-
    Set that option of the CUDA provider to HEURISTIC or EXHAUSTIVE, and keep whichever is fastest. Or leave it out, and
    `ortinstall tune -- python YOUR_PROGRAM` times each.
  evidence: {kind: docs, source: "microsoft/onnxruntime onnxruntime/core/providers/cuda/nn/conv.cc"}

- name: operator-failed
  kind: gpu-unsupported
  phrases: [Non-zero status code returned while running]
  explained_by: &faults [missing-library, version-mismatch, mixed-libraries, gpu-unsupported, driver, device-access]
  message: >-
    onnxruntime loads, and fails on one node of this model. The provider cannot run that node with these shapes, or the
    input does not fit the model.
  fix: >-
    Run the model with only CPUExecutionProvider. If it fails there too, mend the input. Else keep this model on the
    CPU, try the newest onnxruntime, or export it with fixed shapes. `ortinstall verify --model FILE` tries both.
  evidence: {kind: report, source: "microsoft/onnxruntime#26355; istupakov/onnx-asr#24; the cures are inferred"}

- name: engine-build
  kind: gpu-unsupported
  phrases: [long time, stuck on, minutes to, loading time, slow to load, slow to start]
  near: [TensorrtExecutionProvider, TensorRT EP, TensorRT execution provider, MIGraphXExecutionProvider]
  explained_by: *faults
  message: TensorRT and MIGraphX compile the model for each session and for new input shapes, which can take minutes.
  fix: >-
    Make the session once, keep the shapes fixed, and leave the first run out of any timing.
    `ortinstall tune -- python YOUR_PROGRAM` shows whether that wait pays.
  evidence: {kind: report, source: "the maintainers, in microsoft/onnxruntime#20032 and #10110; inferred for MIGraphX"}

- name: quantized
  kind: cpu-fallback
  phrases: [quantize_dynamic, quantized model, quantized onnx, int8 model, after quantization, "Op type: QLinear",
            "Op type: DynamicQuantize", ConvInteger]
  near: [CUDA, on GPU, in GPU, on the GPU]
  unless: [Is this a quantized model]
  unless_near: [TensorRT, DirectML, OpenVINO, QNN]
  explained_by: *faults
  message: The CUDA provider lacks most operators of an int8 model. Those run on the CPU, so it is slower than float.
  fix: Use the float32 or float16 model on the GPU. `ortinstall verify --model FILE` lists what stays on the CPU.
  evidence: {kind: report, source: "microsoft/onnxruntime#7745, #10267 and #12229"}

- name: on-the-cpu
  kind: cpu-fallback
  phrases:
  - "['CPUExecutionProvider']"
  - '["CPUExecutionProvider"]'
  - All nodes placed on [CPUExecutionProvider]
  - no data transfer registered for copying tensors
  - "in the memory arena shrink list: gpu"
  - Using ONNX Runtime CPUExecutionProvider
  - fallback to CPU EP has been explicitly disabled
  - Fallback to cpu
  - Fall back to CPU
  - Falling back to CPU
  - Using CPU instead
  - "Available providers: CPUExecutionProvider"
  - No execution providers registered successfully
  - All nodes have been placed on [CPUExecutionProvider]
  - is using the CPU
  - "number of nodes supported by CoreML: 0"
  - Falling back to ['CPU
  unless: ["providers=[", set_providers(, execution for node, some ops, some nodes, operators]
  explained_by: &anything [missing-library, version-mismatch, mixed-libraries, package-conflict, gpu-unsupported,
                           driver, device-access, msvc-runtime, abi, cpu-fallback, no-wheel, index]
  message: The model runs on the CPU. The GPU's provider was not asked for, is not in this build, or did not take it.
  fix: >-
    Name the GPU's provider in the session's `providers`. If it is named, `ortinstall doctor` finds what keeps it out.
  evidence: {kind: report, source: "qdrant/fastembed#608"}

- name: broken-requirement
  kind: package-conflict
  phrases:
  - requires onnxruntime
  - requires nvidia-
  - has requirement onnxruntime
  - has requirement nvidia-
  - requires torch
  - requires numpy
  - has requirement torch
  - has requirement numpy
  - requires `onnxruntime
  near: [which is not installed, but you have, but you'll have, is installed]
  explained_by: [package-conflict]
  message: A package needs an onnxruntime, torch, numpy or NVIDIA library that is absent or of another version.
  fix: >-
    Install a version that it allows. If it only asks for onnxruntime and another flavour is installed, ignore it: a
    second flavour would break the first.
  evidence: {kind: report, source: "nomadkaraoke/python-audio-separator#17"}

- name: half-removed
  kind: package-conflict
  phrases: [invalid distribution -nnxruntime, invalid distribution ~nnxruntime]
  explained_by: *anything
  message: pip was stopped while it replaced onnxruntime, and left the old copy in a folder that starts with ~.
  fix: Delete the ~nnxruntime folders in site-packages, then install onnxruntime again with `--force-reinstall`.
  evidence: {kind: report, source: "microsoft/onnxruntime#4028"}

- name: split-graph
  kind: cpu-fallback
  phrases:
  - Memcpy nodes are added to the graph
  - Memcpy node is added to the graph
  - kernel not found in registries for Op type
  - Dynamic shape is not supported for now
  - CoreML does not support
  - number of partitions supported by CoreML
  unless: ["supported by CoreML: 1 number"]
  message: The GPU is in use, but some operators run on the CPU, and data is copied back and forth for them.
  fix: Run `ortinstall verify --model FILE` to see which operators, and what share of the time they take.
  evidence: {kind: report, source: "a user's log"}

- name: tf32
  kind: gpu-unsupported
  phrases: [differ from the CPU, different from the CPU, different from CPU, results differ, outputs differ]
  near: [CUDAExecutionProvider]
  explained_by: *anything
  message: >-
    On Ampere and newer GPUs, the CUDA provider computes float32 with TF32 by default, which keeps about three digits.
    That explains small differences, and not large ones.
  fix: >-
    Set the CUDA provider's option use_tf32 to 0, or the variable NVIDIA_TF32_OVERRIDE=0.
    `ortinstall tune --dry-run -- python YOUR_PROGRAM` shows how far the answers are from the CPU's.
  evidence: {kind: docs, source: "onnxruntime.ai/docs/execution-providers/CUDA-ExecutionProvider.html; NVIDIA's notes on TF32"}

- name: connection
  kind: index
  phrases:
  - The read operation timed out
  - Read timed out
  - Max retries exceeded with url
  - Failed to establish a new connection
  - Temporary failure in name resolution
  - getaddrinfo failed
  - ConnectionResetError
  - IncompleteRead(
  unless: [UserWarning]  # a check for updates
  explained_by: *anything
  message: A server could not be reached, or a download broke off.
  fix: Check the network and any proxy, and try again.
  evidence: {kind: report, source: "pytorch/pytorch#124566"}

# Messages that look like faults

- name: device-discovery
  kind: device-access
  phrases: [GPU device discovery failed]
  harmless: true
  message: >-
    onnxruntime could not list the PCI graphics cards, as happens on a Jetson, under WSL and in virtual machines. The
    built-in providers do not use that list.
  fix: &ignore It can be ignored.
  evidence: {kind: report, source: "wendylabsinc/WendyOS#723; deepbeepmeep/Wan2GP#2043"}

- name: shape-nodes
  kind: cpu-fallback
  phrases: [Some nodes were not assigned to the preferred execution providers, Force fallback to CPU execution]
  harmless: true
  message: onnxruntime keeps small operators on shapes on the CPU by design. The rest runs on the GPU.
  fix: *ignore
  evidence: {kind: docs, source: "the rest of onnxruntime's own message"}

- name: unused-initializer
  kind: version-mismatch
  phrases: [It is not used by any node and should be removed from the model]
  harmless: true
  message: The model holds a weight that nothing uses.
  fix: *ignore
  evidence: {kind: report, source: "linto-ai/whisper-timestamped#55"}

- name: thread-affinity
  kind: device-access
  phrases: [pthread_setaffinity_np failed for thread]
  harmless: true
  message: onnxruntime could not tie its threads to CPU cores, as the process may use only some. The GPU is not affected.
  fix: It can be ignored, or silenced by setting the session's intra_op_num_threads.
  evidence: {kind: report, source: "the rest of onnxruntime's own message, in the logs of ROCm/AMDMIGraphX#4628"}

- name: migraphx-settings
  kind: version-mismatch
  phrases: [MIGraphX ENV Override Variables Set]
  harmless: true
  message: MIGraphX lists the settings that it took from the environment.
  fix: *ignore
  evidence: {kind: report, source: "a user's log"}
