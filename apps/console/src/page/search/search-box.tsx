import { TextInput } from '@mantine/core';
import { Search } from 'lucide-react';
import { useLocation, useNavigate, useSearchParams } from 'react-router';
import { useIsTenant } from '../api/viewer';
import { paths } from '../paths';
import { Form } from '../ui/form';
import { useDraft } from '../ui/use-draft';

export function SearchBox() {
  const navigate = useNavigate();
  const [search] = useSearchParams();
  const isOnResults = useLocation().pathname === '/search';
  const [{ text }, change] = useDraft({ text: (isOnResults && search.get('q')) || '' });
  return (
    <Form role="search" onSubmit={() => text.trim() && void navigate(paths.search(text.trim()))}>
      <TextInput
        type="search"
        size="xs"
        aria-label="Find anything"
        placeholder={useIsTenant() ? 'Find a VM or a decision' : 'Find a VM, a node or a decision'}
        autoComplete="off"
        leftSection={<Search size={14} />}
        value={text}
        onChange={({ target }) => change({ text: target.value })}
      />
    </Form>
  );
}
