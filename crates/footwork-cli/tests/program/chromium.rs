//! Drives headless Chromium by its DevTools protocol, over a pipe.

use std::io::{BufRead, BufReader, Write};
use std::path::Path;
use std::process::{Child, ChildStdout, Command, Stdio};

use serde_json::{Value, json};
use tempfile::TempDir;

/// Chromium reads descriptor 3 and writes to 4. It will not start as root with its sandbox on.
const LAUNCH: &str = r#"[ "$(id -u)" = 0 ] && set -- --no-sandbox "$@"
    exec "${CHROMIUM:-chromium}" "$@" 3<&0 4>&1 </dev/null >/dev/null 2>&1"#;
const FLAGS: &str = "--headless --remote-debugging-pipe --use-angle=swiftshader --enable-unsafe-swiftshader \
    --window-size=1200,800 --force-prefers-reduced-motion --no-first-run --disable-quic --disable-sync \
    --disable-background-networking --disable-component-update";

pub struct Browser {
    process: Child,
    replies: BufReader<ChildStdout>,
    session: Option<Value>,
    events: Vec<Value>,
    url: String,
    _profile: TempDir,
}

impl Browser {
    /// Opens a page, and waits until it has drawn.
    pub fn open(page: &Path) -> Self {
        let profile = TempDir::new().unwrap();
        let mut command = Command::new("sh");
        command.args(["-c", LAUNCH, "sh"]).args(FLAGS.split_whitespace());
        command.arg(format!("--user-data-dir={}", profile.path().display()));
        let mut process = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let (replies, url) =
            (BufReader::new(process.stdout.take().unwrap()), format!("file://{}", page.display()));
        let mut browser =
            Self { process, replies, session: None, events: Vec::new(), url, _profile: profile };
        let target = browser.call("Target.createTarget", json!({ "url": "about:blank" }));
        let attached =
            browser.call("Target.attachToTarget", json!({ "targetId": target["targetId"], "flatten": true }));
        browser.session = Some(attached["sessionId"].clone());
        for domain in ["Runtime", "Log", "Network"] {
            browser.call(&format!("{domain}.enable"), json!({}));
        }
        browser.call("Page.navigate", json!({ "url": browser.url }));
        browser.wait_for("window.footwork");
        browser
    }

    fn call(&mut self, method: &str, params: Value) -> Value {
        let mut request = json!({ "id": 1, "method": method, "params": params });
        if let Some(session) = &self.session {
            request["sessionId"] = session.clone();
        }
        write!(self.process.stdin.as_mut().unwrap(), "{request}\0").unwrap();
        loop {
            let mut bytes = Vec::new();
            self.replies.read_until(0, &mut bytes).unwrap();
            assert_eq!(bytes.pop(), Some(0), "Chromium has gone. Is it on the PATH, or named by CHROMIUM?");
            let message: Value = serde_json::from_slice(&bytes).unwrap();
            if message["id"] == 1 {
                assert!(message["error"].is_null(), "{method}: {message}");
                return message["result"].clone();
            }
            self.events.push(message);
        }
    }

    /// The value of an expression, once the page has caught up with what was done to it.
    #[track_caller]
    pub fn ask(&mut self, expression: &str) -> Value {
        let expression = format!(
            "new Promise((next) => requestAnimationFrame(() => requestAnimationFrame(next))).then(() => ({expression}))"
        );
        let reply = self.call(
            "Runtime.evaluate",
            json!({ "expression": expression, "awaitPromise": true, "returnByValue": true }),
        );
        assert!(reply["exceptionDetails"].is_null(), "{expression}: {reply}");
        reply["result"]["value"].clone()
    }

    #[track_caller]
    pub fn wait_for(&mut self, condition: &str) {
        let came_true = (0..600).any(|_| self.ask(&format!("Boolean({condition})")) == true);
        assert!(came_true, "never {condition}: {:?}", self.complaints());
    }

    #[track_caller]
    pub fn text(&mut self, selector: &str) -> String {
        self.ask(&format!("document.querySelector({selector:?}).innerText")).as_str().unwrap().to_owned()
    }

    /// The value beside a term in a panel's list of facts.
    #[track_caller]
    pub fn fact(&mut self, panel: &str, term: &str) -> String {
        let text = self.text(panel);
        let value = text.lines().skip_while(|line| *line != term).nth(1);
        value.unwrap_or_else(|| panic!("no {term} in: {text}")).to_owned()
    }

    /// Sets a slider or a list.
    pub fn choose(&mut self, selector: &str, value: &str) {
        self.ask(&format!(
            "['input', 'change'].map((type) => Object.assign(document.querySelector({selector:?}), {{ value: {value:?} }})
                .dispatchEvent(new Event(type)))"
        ));
    }

    pub fn click(&mut self, selector: &str) {
        let pixel = self.ask(&format!(
            "((element) => {{
                element.scrollIntoView({{ block: 'nearest' }});
                const box = element.getBoundingClientRect();
                return [box.x + box.width / 2, box.y + box.height / 2];
            }})(document.querySelector({selector:?}))"
        ));
        self.click_pixel(&pixel);
    }

    /// Clicks where the view shows a point, which is given as an expression.
    pub fn click_in_view(&mut self, point: &str) {
        let pixel = self.ask(&format!(
            "(([x, y], box) => [box.x + x, box.y + y])(footwork.camera.project({point}), stage.getBoundingClientRect())"
        ));
        self.click_pixel(&pixel);
    }

    fn click_pixel(&mut self, pixel: &Value) {
        for kind in ["mousePressed", "mouseReleased"] {
            let event =
                json!({ "type": kind, "x": pixel[0], "y": pixel[1], "button": "left", "clickCount": 1 });
            self.call("Input.dispatchMouseEvent", event);
        }
    }

    /// The red, green, blue and alpha that the view has drawn at a point.
    pub fn colour_at(&mut self, point: &str) -> [u8; 4] {
        let colour = self.ask(&format!(
            "(([x, y], pen) => {{
                pen.drawImage(document.querySelector('#view'), -Math.round(x), -Math.round(y));
                return [...pen.getImageData(0, 0, 1, 1).data];
            }})(footwork.camera.project({point}), new OffscreenCanvas(1, 1).getContext('2d'))"
        ));
        serde_json::from_value(colour).unwrap()
    }

    /// Every error, all that the page has logged, and every request but that for the page itself.
    pub fn complaints(&self) -> Vec<&Value> {
        let is_complaint = |event: &&Value| match event["method"].as_str().unwrap_or_default() {
            "Runtime.exceptionThrown" | "Runtime.consoleAPICalled" => true,
            // Software rendering remarks on its own speed.
            "Log.entryAdded" => !event["params"]["entry"]["text"].to_string().contains("Performance"),
            "Network.requestWillBeSent" => event["params"]["request"]["url"]
                .as_str()
                .is_none_or(|url| url != self.url && url != "data:,"),
            _ => false,
        };
        self.events.iter().filter(is_complaint).collect()
    }

    #[track_caller]
    pub fn close_with_no_complaints(self) {
        assert_eq!(self.complaints(), [] as [&Value; 0]);
    }
}

impl Drop for Browser {
    fn drop(&mut self) {
        // Chromium quits when its pipe is closed, which waiting does.
        let _ = self.process.wait();
    }
}
