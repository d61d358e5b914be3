//! Work beside the game.

use std::sync::Arc;
use std::thread::{self, JoinHandle};

/// A job on a thread of its own. Bevy's task pools will not do: without its `multi_threaded` feature, they run a
/// task inside a frame.
#[derive(Debug)]
pub(crate) enum Background<T> {
    Running(JoinHandle<T>),
    Done(T),
}

impl<T: Send + 'static> Background<T> {
    /// Where there are no threads, as on the web, the job is done at once.
    pub fn start(job: impl Fn() -> T + Send + Sync + 'static) -> Self {
        let job = Arc::new(job);
        let shared = Arc::clone(&job);
        let thread = thread::Builder::new().name("footwork compile".to_owned()).spawn(move || shared());
        thread.map_or_else(|_| Self::Done(job()), Self::Running)
    }

    pub fn is_done(&self) -> bool {
        match self {
            Self::Running(thread) => thread.is_finished(),
            Self::Done(_) => true,
        }
    }

    pub fn wait(self) -> T {
        match self {
            Self::Running(thread) => thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)),
            Self::Done(result) => result,
        }
    }
}

#[cfg(test)]
mod tests {
    use std::sync::{Mutex, mpsc};
    use std::time::Duration;

    use super::Background;

    #[test]
    fn starting_and_polling_do_not_wait_for_the_job() {
        let (sender, receiver) = mpsc::channel();
        let receiver = Mutex::new(receiver);
        let job = Background::start(move || receiver.lock().unwrap().recv_timeout(Duration::from_secs(60)));
        assert!(!job.is_done());
        sender.send(7).unwrap();
        assert_eq!(job.wait(), Ok(7));
    }
}
